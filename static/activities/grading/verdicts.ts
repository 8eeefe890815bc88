// The pure grade function of each kind that needs no Python.
import { counted } from "../../page/format.ts";
import type { Mark, Verdict } from "../../progress/log.ts";

const mark = (right: boolean): Mark => ({ status: right ? "right" : "wrong" });
const unfinished = (message: string): Verdict => ({ status: "unfinished", message });
const countRight = (marks: Record<string, Mark>) =>
  Object.values(marks).filter((m) => m.status === "right").length;

/** One verdict from the marks of several blanks. The finished ones are judged while others wait. */
export function gradeBlanks(marks: Record<string, Mark>): Verdict {
  const all = Object.values(marks);
  const right = countRight(marks);
  if (right === all.length) return { status: "right", marks };
  const status = all.some((each) => each.status === "wrong") ? "wrong" : "unfinished";
  const message =
    all.length > 1 && (right || status === "wrong") ? `${right} of ${all.length} right.` : undefined;
  return { status, message, marks, mistake: all.find((each) => each.mistake)?.mistake };
}

/** For a guess, which is committed whole: while any blank is unfinished, nothing is given away. */
export function gradeGuess(marks: Record<string, Mark>): Verdict {
  const open = Object.entries(marks).filter(([, { status }]) => status === "unfinished");
  return open.length ? { status: "unfinished", marks: Object.fromEntries(open) } : gradeBlanks(marks);
}

export function gradeChoice(picked: string[], right: string[]): Verdict {
  if (!picked.length) return unfinished("Pick an option first.");
  const marks = Object.fromEntries(picked.map((key) => [key, mark(right.includes(key))]));
  if (countRight(marks) < picked.length) return { status: "wrong", marks };
  if (picked.length === right.length) return { status: "right", marks };
  return { status: "wrong", marks, message: "What you picked is right, but there is more." };
}

export function gradeStrike(key: string, reason: string, standing: string[], right: string[]): Verdict {
  if (!standing.includes(key)) return unfinished("Pick an option to strike out.");
  if (!reason.trim()) return unfinished("Say in a few words why it is wrong.");
  if (right.includes(key))
    return {
      status: "wrong",
      marks: { [key]: mark(false) },
      message: "That one holds up. Look for a flaw in another.",
    };
  const left = standing.filter((other) => other !== key && !right.includes(other)).length;
  return left ? { status: "open", message: `Struck out. ${left} more to go.` } : { status: "right" };
}

export function gradeBuckets(placed: Record<string, string>, homes: Record<string, string>): Verdict {
  const cards = Object.keys(homes);
  const left = cards.filter((card) => !placed[card]).length;
  if (left) return unfinished(`${counted(left, "card")} still to sort.`);
  const marks = Object.fromEntries(cards.map((card) => [card, mark(placed[card] === homes[card])]));
  const right = countRight(marks);
  if (right === cards.length) return { status: "right", marks };
  return { status: "wrong", marks, message: `In the right group: ${right} of ${cards.length}.` };
}

/** `stages` holds the cards of each step, which may come in any order. Cards with one text share a key. */
export function gradeOrder(sequence: string[], stages: string[][]): Verdict {
  const marks: Record<number, Mark> = {};
  let place = 0;
  for (const stage of stages) {
    const wanted = [...stage];
    for (const _ of stage) {
      const found = wanted.indexOf(sequence[place] ?? "");
      if (found >= 0) wanted.splice(found, 1);
      marks[place++] = mark(found >= 0);
    }
  }
  const right = countRight(marks);
  if (right === place) return { status: "right", marks };
  return { status: "wrong", marks, message: `In the right place: ${right} of ${place}.` };
}
