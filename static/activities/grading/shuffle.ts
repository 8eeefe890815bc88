import { gradeOrder } from "./verdicts.ts";

function hash(text: string): number {
  let value = 0x811c9dc5;
  for (const character of `${text}.`) {
    value = Math.imul(value ^ character.charCodeAt(0), 0x9e3779b1);
    value ^= value >>> 15;
  }
  return value >>> 0;
}

/** An order that depends on the seed and the keys alone, not on how the author listed them. */
export function shuffled(keys: string[], seed: string): string[] {
  return keys.toSorted((a, b) => hash(seed + a) - hash(seed + b));
}

/** A starting order for `order` that is not already a solution. */
export function scrambled(stages: string[][], seed: string): string[] {
  const start = shuffled(stages.flat(), seed);
  const turns = start.map((_, by) => [...start.slice(by), ...start.slice(0, by)]);
  return turns.find((sequence) => gradeOrder(sequence, stages).status === "wrong") ?? start;
}
