// What a sketch is made of, in the coordinates of an 800 x 400 sheet, and how each piece is drawn.
import { getStroke } from "perfect-freehand";
import { clamp, type Point, svg } from "../page/dom.ts";

export type Shape =
  | { type: "pen"; points: Point[] }
  | { type: "arrow"; points: [from: Point, to: Point]; label: string }
  | { type: "text"; points: [at: Point]; label: string };

const WIDTH = 800;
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
  // About half the label's width, which keeps one near the edge on the sheet.
  const half = Math.min(WIDTH / 2, 6 * shape.label.length);
  const inside = clamp(x, half, WIDTH - half);
  if (shape.type === "text") return svg("text", { x: inside, y }, shape.label);
  const [from, to] = shape.points;
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (turn: number) => [
    to[0] - HEAD * Math.cos(angle + turn),
    to[1] - HEAD * Math.sin(angle + turn),
  ];
  const shaft = svg("path", { class: "arrow", d: `M${from}L${to}M${barb(0.45)}L${to}L${barb(-0.45)}` });
  return svg("g", {}, shaft, svg("text", { x: inside, y: y - 14, class: "on-arrow" }, shape.label));
}
