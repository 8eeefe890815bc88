// Reads progress off the log. Pure functions.
import type { Address, Attempt, Draft, Entry } from "./log.ts";

export interface Question {
  id: string;
  fingerprint: string;
}

export interface ActivityEntry extends Question {
  kind: string;
  title: string;
  part: number;
  core: boolean;
  counted: boolean;
  /** The slide that teaches it, by its address in the site. */
  taught?: { address: string; title: string };
}

export interface LessonEntry {
  slug: string;
  title: string;
  optional: boolean;
  /** The id of its last slide. */
  summary: string;
  activities: ActivityEntry[];
  cells: Question[];
}

type Timed = Attempt & Entry;

export interface Standing {
  /** Every attempt at the question as it now reads. Starting again does not erase the first try. */
  attempts: Timed[];
  /** Those since the student last started again. */
  current: Timed[];
  finished: boolean;
  solutionShown: boolean;
  /** Drafts from before this time are void. */
  resetAt: number;
}

/**
 * Finds the question that some work belongs to. The fingerprint decides when an id has moved to another
 * question, as default ids do when slides are inserted; the id decides when the question was reworded.
 */
export function matcher(questions: Question[], everything: Address[]): (work: Address) => string | undefined {
  const byId = new Map(questions.map((question) => [question.id, question.fingerprint]));
  const byFingerprint = Map.groupBy(questions, (question) => question.fingerprint);
  const sameQuestion = ({ activity, fingerprint }: Address) => {
    const twins = byFingerprint.get(fingerprint) ?? [];
    return byId.get(activity) === fingerprint ? activity : twins.length === 1 ? twins[0]?.id : undefined;
  };
  // A question that has taken over an id is not a rewording of the one that had it.
  const moved = new Set(everything.filter((work) => sameQuestion(work) !== work.activity).map(sameQuestion));
  return (work) =>
    sameQuestion(work) ?? (byId.has(work.activity) && !moved.has(work.activity) ? work.activity : undefined);
}

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A prediction is finished once it is made: being wrong is part of it. */
export function finishes({ verdict: { status }, answer }: Attempt): boolean {
  return status === "right" || status === "done" || Boolean((answer as { committed?: boolean })?.committed);
}

export function untouched(): Standing {
  return { attempts: [], current: [], finished: false, solutionShown: false, resetAt: 0 };
}

export const undoneIn = (log: Entry[]) => new Set(log.map((entry) => entry.type === "undo" && entry.entry));

export function standings(log: Entry[], lesson: string, questions: Question[]): Map<string, Standing> {
  const undone = undoneIn(log);
  const found = new Map(questions.map((question) => [question.id, untouched()]));
  const fingerprints = new Map(questions.map((question) => [question.id, question.fingerprint]));
  const own = log
    .filter((entry) => "activity" in entry)
    .filter((entry) => entry.lesson === lesson && !undone.has(entry.id))
    .sort((a, b) => a.time - b.time);
  const ownerOf = matcher(questions, own);
  for (const entry of own) {
    const owner = ownerOf(entry) ?? "";
    const standing = found.get(owner);
    if (!standing) continue;
    if (entry.type === "reset") {
      Object.assign(standing, { current: [], finished: false, resetAt: entry.time });
    } else if (entry.fingerprint !== fingerprints.get(owner)) {
      // Work on an earlier wording stays in the log, but proves nothing about this one.
    } else if (entry.type === "solution") {
      standing.solutionShown = true;
    } else {
      standing.attempts.push(entry);
      if (entry.context === "review") continue;
      standing.current.push(entry);
      standing.finished ||= finishes(entry);
    }
  }
  return found;
}

/** The drafts of each question, oldest first. */
export function draftsByQuestion(
  drafts: Draft[],
  lesson: string,
  questions: Question[],
): Map<string, Draft[]> {
  const own = drafts.filter((draft) => draft.lesson === lesson).sort((a, b) => a.time - b.time);
  const ownerOf = matcher(questions, own);
  return Map.groupBy(own, (draft) => ownerOf(draft) ?? "");
}

export function rightFirstTime({ attempts: [first] }: Standing): boolean {
  return first?.verdict.status === "right" && !first.solutionShown;
}

/** Why the question deserves another look, if it does. A lower rank comes first. */
export function reasonToRevisit(standing: Standing): { rank: number; reason: string } | undefined {
  const [first] = standing.attempts;
  const rating = standing.attempts.findLast((attempt) => attempt.rating)?.rating;
  const missed = first?.verdict.status === "wrong" || rating === "missed";
  if (missed && first?.confidence === "high")
    return { rank: 0, reason: "You were certain, and it surprised you" };
  if (standing.solutionShown) return { rank: 1, reason: "You looked at the solution" };
  if (missed) return { rank: 2, reason: rating ? "You rated it “not yet”" : "Your first answer was wrong" };
  const slipped = Object.values(first?.verdict.marks ?? {}).some(({ status }) => status === "wrong");
  if (slipped) return { rank: 3, reason: "Some of your steps were wrong" };
  return rating === "partly" ? { rank: 3, reason: "You rated it “partly there”" } : undefined;
}
