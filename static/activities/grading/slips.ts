// Grades number blanks together, and names a slip only where the whole answer fits it.
import type { Mark } from "../../progress/log.ts";
import { FIGURES, gradeNumber, type NumberBlank, negated, type Quantity, readNumber } from "./numbers.ts";

/** What one `mistake` fence leads to in one blank. */
interface Slip {
  /** The fence's place in its activity, and the key of its feedback. */
  fence: number;
  key: string;
  /** Whether a blank may hold "any" of the numbers, "each" has its own, or they may "scale" together. */
  fit: "any" | "each" | "scale";
  numbers: Quantity[];
}

export interface BlankWithSlips extends NumberBlank {
  slips?: Slip[];
}

interface Answer {
  text: string;
  blank: BlankWithSlips;
}

/** One of the blanks that a fence covers. */
interface Covered extends Answer {
  place: number;
  slip: Slip;
}

// How far numbers may stray from a direction and still have it, as a share of their length.
const ASKEW = 0.01;

const statusOf = ({ text, blank }: Answer) => gradeNumber(text, blank).status;

function gives({ text, blank }: Answer, { value, digits }: Quantity): boolean {
  return statusOf({ text, blank: { ...blank, value, digits } }) === "right";
}

/** A rounded wrong number is the same slip, unless the right one rounds to it too. */
function holds(covered: Covered): boolean {
  const roundings = ({ value }: Quantity) =>
    [FIGURES, FIGURES - 1]
      .filter((figures) => value.toPrecision(figures) !== covered.blank.value.toPrecision(figures))
      .map((figures) => ({ value: Number(value.toPrecision(figures)) }));
  return covered.slip.numbers.some((wrong) => [wrong, ...roundings(wrong)].some((n) => gives(covered, n)));
}

/** Whether the blanks hold a multiple of the slip's numbers, and one that is not about the answer. */
function inProportion(blanks: Covered[]): boolean {
  const entries = blanks.map(({ text, blank, slip }) => {
    const typed = readNumber(text);
    const wrong = slip.numbers[0]?.value ?? 0;
    return { typed: typeof typed === "string" ? Number.NaN : typed.value, wrong, right: blank.value };
  });
  type Entry = (typeof entries)[number];
  const length = (of: (entry: Entry) => number) => Math.hypot(...entries.map(of));
  const overlap = entries.reduce((sum, { typed, wrong }) => sum + typed * wrong, 0);
  const factor = overlap / length(({ wrong }) => wrong) ** 2;
  const near = (to: (entry: Entry) => number, leeway: number) =>
    length((entry) => entry.typed - to(entry)) < leeway * length(({ typed }) => typed);
  const aboutRight = [1, -1].some((sign) => near(({ right }) => sign * right, 2 * ASKEW));
  return blanks.length > 1 && !aboutRight && near(({ wrong }) => factor * wrong, ASKEW);
}

const filled = ({ text }: Answer) => text.trim() !== "";

function fits(blanks: Covered[]): boolean {
  const fit = blanks[0]?.slip.fit;
  if (fit === "scale") return inProportion(blanks);
  return blanks.filter(filled).every((each) => holds(each) || (fit === "any" && statusOf(each) !== "wrong"));
}

/** The blanks that each fence covers, in the order of the fences. */
function byFence(answers: Answer[]): Covered[][] {
  const covered = answers
    .flatMap((answer, place) => (answer.blank.slips ?? []).map((slip) => ({ ...answer, place, slip })))
    .sort((a, b) => a.slip.fence - b.slip.fence);
  return [...Map.groupBy(covered, ({ slip }) => slip.fence).values()];
}

/** The slip that explains each wrong blank, if one does. */
function diagnose(answers: Answer[]): (Slip | undefined)[] {
  const fitting = byFence(answers).filter(fits);
  return answers.map((answer, place) => {
    if (statusOf(answer) !== "wrong") return undefined;
    const suspects = fitting.filter((blanks) => blanks.some((each) => each.place === place));
    // While some of its blanks are empty, a slip is named only if no other could be meant.
    const certain = (blanks: Covered[]) =>
      suspects.length === 1 || blanks[0]?.slip.fit === "any" || blanks.every(filled);
    return suspects.find(certain)?.[0]?.slip;
  });
}

/** The marks of the blanks that are checked together: those of an activity, or of one row of `steps`. */
export function gradeNumbers(answers: Answer[]): Mark[] {
  const slips = diagnose(answers);
  const unexplained = answers.filter((answer, place) => statusOf(answer) === "wrong" && !slips[place]);
  const onlySigns = unexplained.every((answer) => gives(answer, negated(answer.blank)));
  return answers.map(({ text, blank }, place) => {
    const [mark, slip] = [gradeNumber(text, blank), slips[place]];
    if (slip) return { status: "wrong", mistake: slip.key };
    const signed = mark.status === "wrong" && onlySigns;
    return signed ? { status: "wrong", message: "The size is right. Check the sign." } : mark;
  });
}

type Flaw = [fence: number, flaw: "passes" | "unheard"];

/** For the build, which types in each fence's numbers: the fences whose feedback nobody would get, and why. */
export function proveSlips(blanks: BlankWithSlips[]): Flaw[] {
  const empty = blanks.map((blank) => ({ text: "", blank }));
  const written = (number?: Quantity) => number?.digits ?? String(number?.value);
  const mayPass = ({ blank, slip }: Covered) =>
    slip.numbers.every((wrong) =>
      [written(wrong), wrong.value.toPrecision(FIGURES)].some(
        (text) => gives({ text, blank }, wrong) && statusOf({ text, blank }) === "right",
      ),
    );
  return byFence(empty).flatMap((covered): Flaw[] => {
    const { fence, fit } = (covered[0] as Covered).slip;
    if (covered.every(mayPass)) return [[fence, "passes"]];
    const typings = covered.flatMap(({ place, slip }) =>
      slip.numbers.map((n) => [place, written(n)] as const),
    );
    const heard = (fit === "any" ? typings.map((one) => [one]) : [typings]).some((typing) => {
      const texts = new Map(typing);
      const answers = blanks.map((blank, place) => ({ text: texts.get(place) ?? "", blank }));
      return diagnose(answers).some((slip) => slip?.fence === fence);
    });
    return heard ? [] : [[fence, "unheard"]];
  });
}
