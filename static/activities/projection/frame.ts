// What the kernel's `projection.frame` returns. Every number that the picture shows is in here.
import type { Point } from "../../page/dom.ts";

/** With more points than this, they are drawn smaller. */
export const FEW = 30;

export interface Survey {
  /** The angle that the code's `best_degrees` gives, which may be wrong. */
  best: number;
  /** The angle at which the most variance is really kept, unless all keep the same. */
  peak: number | null;
  /** The variance at evenly spaced angles from 0 to 180 degrees. */
  curve: number[];
}

export interface Frame {
  degrees: number;
  points: Point[];
  centre: Point;
  scores: number[];
  variance: number;
  total: number;
  lost: number;
  survey: Survey | null;
}

export interface Dataset {
  name: string;
  frame: Frame & { survey: Survey };
}

export interface Names {
  best: string;
  second: string;
  x: string;
  y: string;
}

export const wrapped = (degrees: number, turn: number): number => ((degrees % turn) + turn) % turn;

/** The shortest turn from one line to another, between -90 and 90 degrees. */
export const turnBetween = (from: number, to: number): number => wrapped(to - from + 90, 180) - 90;

export const apart = (one: number, other: number): number => Math.abs(turnBetween(one, other));

/** How far the furthest point is from the centre. */
export function reachOf({ points, centre }: Frame): number {
  return Math.max(...points.map(([x, y]) => Math.hypot(x - centre[0], y - centre[1]))) || 1;
}

/** Round values between two limits, about `count` of them. */
export function ticks(low: number, high: number, count: number): number[] {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** One path for many round dots: the style sheet gives its strokes round ends. */
export const dots = (points: Point[]): string => points.map(([x, y]) => `M${x} ${y}h.01`).join("");
