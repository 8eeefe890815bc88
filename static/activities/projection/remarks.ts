// What may truthfully be said of the line as it lies. Every claim rests on the variance, not on `best_degrees`.
import { brief } from "../../page/format.ts";
import { apart, type Frame, type Names, type Survey } from "./frame.ts";
import { angleText } from "./readouts.ts";

const EXACT = 1e-6;
/** The keys turn the line by whole degrees, so this is as near as they can get. */
const FOUND = 0.5 + EXACT;
/** A line that is let go this near the peak slips onto it. */
export const NEAR = 2;

export const isAtPeak = (degrees: number, { peak }: Survey): boolean =>
  peak !== null && apart(degrees, peak) <= FOUND;

interface Progress {
  named: number;
  /** Whether the student has turned the line, and whether by hand or by the button. */
  turnedBy?: "hand" | "button";
}

export function remarkOn(frame: Frame, survey: Survey, names: Names, { named, turnedBy }: Progress): string {
  const { degrees } = frame;
  const { best, peak } = survey;
  if (peak === null) return turnedBy ? "Every line keeps the same variance, so none is the best." : "";
  if (named && isAtPeak(degrees, survey)) {
    if (named > 1) return `Along ${names.second}, at right angles, lies the other ${brief(frame.lost)}.`;
    const praise = turnedBy === "hand" ? "You found it. " : "";
    const claim = apart(degrees, peak) < EXACT ? ": no other line keeps more." : ", to the nearest degree.";
    return `${praise}This is ${names.best}${claim}`;
  }
  if (turnedBy === "button" && apart(degrees, best) < EXACT) {
    return `The code chose this line, but the one at ${angleText(peak)} keeps more.`;
  }
  return turnedBy && apart(degrees, peak) <= NEAR ? "Very close to the best angle." : "";
}
