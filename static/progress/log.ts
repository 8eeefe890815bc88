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
  /** With no lesson, the whole course. */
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
  /** Set by the presenter's window, for the audience's to follow. */
  led?: boolean;
}
