// What a sketch is made of, in the coordinates of an 800 x 520 sheet, and how each piece is drawn.
import { getStroke } from "perfect-freehand";
import { type Point, svg } from "../page/dom.ts";
import { drawLabel } from "./sheet-label.ts";

export type Shape =
  | { type: "pen"; points: Point[] }
  | { type: "arrow"; points: [from: Point, to: Point]; label: string }
  | { type: "text"; points: [at: Point]; label: string };

const HEAD = 14;

/** Where a shape's label goes: the middle of its points. */
export function anchorOf({ points }: Shape): Point {
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

export function drawShape(shape: Shape): SVGElement {
  if (shape.type === "pen") {
    const outline = getStroke(shape.points, { size: 4, thinning: 0.3, streamline: 0.4, last: true });
    return svg("path", { class: "pen", d: `M${outline.join("L")}Z` });
  }
  const [x, y] = anchorOf(shape);
  if (shape.type === "text") return drawLabel(shape.label, [x, y]);
  const [from, to] = shape.points;
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (turn: number) => [
    to[0] - HEAD * Math.cos(angle + turn),
    to[1] - HEAD * Math.sin(angle + turn),
  ];
  const shaft = svg("path", { class: "arrow", d: `M${from}L${to}M${barb(0.45)}L${to}L${barb(-0.45)}` });
  return svg("g", {}, shaft, drawLabel(shape.label, [x, y - 14]));
}
