// What a student has done with the line and the points, as it is stored.
import type { Point } from "../../page/dom.ts";
import { turnBetween, wrapped } from "./frame.ts";

/** The work on one data set. */
export interface Sitting {
  degrees: number;
  /** The points that the student has dragged, by their index. */
  moved: Record<number, Point>;
  /** The checksum of the data that they were dragged from. A draft without one takes the first it meets. */
  movedIn: string;
  /** One character for each whole degree, which is "1" where the line has been. */
  tried: string;
  /** How many of the two lines have been named. */
  named: number;
}

export interface Answer extends Sitting {
  code: string;
  /** The data set on show, or "" for the first. */
  dataset: string;
  /** The work on each of the other data sets, by name. */
  aside: Record<string, Sitting>;
}

export const UNTOUCHED: Sitting = { degrees: 0, moved: {}, movedIn: "", tried: "0".repeat(180), named: 0 };

/** FNV-1a, which only has to tell edited data from the same data. */
export function checksum(points: Point[]): string {
  const mix = (hash: number, letter: string) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return ([...String(points)].reduce(mix, 0x811c9dc5) >>> 0).toString(36);
}

export function switched(answer: Answer, from: string, to: string): Partial<Answer> {
  const { degrees, moved, movedIn, tried, named } = answer;
  const all = new Map(Object.entries(answer.aside)).set(from, { degrees, moved, movedIn, tried, named });
  const taken = all.get(to);
  all.delete(to);
  return { ...UNTOUCHED, ...taken, dataset: to, aside: Object.fromEntries(all) };
}

export function turned(sitting: Sitting, degrees: number): Partial<Sitting> {
  const from = sitting.degrees;
  const to = from + turnBetween(from, degrees);
  const tried = [...sitting.tried];
  for (let passed = Math.floor(Math.min(from, to)); passed < Math.max(from, to); passed++) {
    tried[wrapped(passed, 180)] = "1";
  }
  return { degrees: wrapped(degrees, 360), tried: tried.join("") };
}
