// The activity kinds. Each has a parser and a template of its name on the Python side.
import { FigureElement } from "../figures/plot.ts";
import { Annotate } from "./annotate.ts";
import { Buckets } from "./buckets.ts";
import { Cell } from "./cell.ts";
import { Choice } from "./choice.ts";
import { Discuss } from "./committed.ts";
import { Draw } from "./draw.ts";
import { Eliminate } from "./eliminate.ts";
import { Exercise } from "./exercise.ts";
import { Explore } from "./explore/element.ts";
import { Fill } from "./fill.ts";
import { Order } from "./order.ts";
import { Predict } from "./predict.ts";
import { Projection } from "./projection/element.ts";
import { Steps } from "./steps.ts";

const KINDS: Record<string, CustomElementConstructor> = {
  annotate: Annotate,
  buckets: Buckets,
  choice: Choice,
  discuss: Discuss,
  draw: Draw,
  eliminate: Eliminate,
  exercise: Exercise,
  explore: Explore,
  figure: FigureElement,
  fill: Fill,
  order: Order,
  predict: Predict,
  projection: Projection,
  run: Cell,
  steps: Steps,
};

export function defineActivities(only = Object.keys(KINDS)): void {
  for (const [kind, element] of Object.entries(KINDS)) {
    if (only.includes(kind)) customElements.define(`slate-${kind}`, element);
  }
}
