// The stored format. docs/progress.md describes it; any change to it needs a new version and a migration.

export const FORMAT_VERSION = 1;

/** "unfinished" is never wrong, "open" is a good step short of the end, and "done" is self-assessed. */
export type Status = "unfinished" | "open" | "wrong" | "right" | "done";
export type Confidence = "low" | "medium" | "high";
export type Rating = "missed" | "partly" | "matched";

export interface Mark {
  status: Status;
  message?: string;
  /** The key of the known mistake that this matched. */
  mistake?: string;
}

export interface Verdict extends Mark {
  /** The mark of each blank, option or card, by its key. */
  marks?: Record<string, Mark>;
  /** How the last step went, in an activity that is not right or wrong as a whole. */
  tone?: Status;
}

/** Where a piece of work belongs. */
export interface Address {
  lesson: string;
  activity: string;
  fingerprint: string;
}

export interface Attempt extends Address {
  type: "attempt";
  answer: unknown;
  verdict: Verdict;
  confidence?: Confidence;
  rating?: Rating;
  solutionShown: boolean;
  context: "lesson" | "review";
}

export type Happening =
  | Attempt
  | (Address & { type: "solution" })
  | (Address & { type: "reset" })
  /** No page writes these any more, and `clears.ts` carries out those that it finds. */
  | { type: "clear"; lesson: string | null }
  | { type: "undo"; entry: string };

/** Code in an `imported` entry never runs until the student has checked it in this browser. */
export type Entry = Happening & { id: string; time: number; imported?: boolean };

export interface Draft extends Address {
  kind: string;
  time: number;
  answer: unknown;
}

export interface Position {
  lesson: string;
  slide: string;
  time: number;
}

/** One student's work, with whose it is. */
export interface Progress {
  profile: string;
  name: string;
  log: Entry[];
  drafts: Draft[];
  positions: Position[];
}
