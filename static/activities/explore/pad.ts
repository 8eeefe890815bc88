// A small grid of pixels to draw on.
import { ARROWS, button, clamp, make, type Point, set as setAttributes, svg } from "../../page/dom.ts";
import type { Control, Spec, Wiring } from "./control.ts";

type Image = number[][];

/** In pixels of the pad: full ink this near the pointer's path, fading to none at the edge. */
const [CORE, EDGE] = [0.4, 1.1];

function distanceToStroke([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): number {
  const along = clamp(
    ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0,
    0,
    1,
  );
  return Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay));
}

export function pad(
  { label, top, value }: Spec<Image> & { top: number },
  { set }: Wiring<Image>,
): Control<Image> {
  const [height, width] = [value.length, value[0]?.length ?? 0];
  const cells = value.map((row, y) => row.map((_, x) => svg("rect", { x, y, width: 1, height: 1 })));
  const cursor = svg("rect", { class: "cursor", width: 1, height: 1 });
  const name = `${label}. Arrow keys move over the pixels, and Space inks or clears one.`;
  const attributes = {
    class: "pad",
    viewBox: `0 0 ${width} ${height}`,
    tabindex: 0,
    role: "application",
    "aria-label": name,
  };
  const sheet = svg("svg", attributes, ...cells.flat(), cursor);
  let image = value;
  let last: Point | undefined;
  let [column, row] = [0, 0];

  const paint = (ink: (old: number, x: number, y: number) => number, settled: boolean) =>
    set(
      cells.map((line, y) => line.map((_, x) => ink(image[y]?.[x] ?? 0, x, y))),
      settled,
    );
  const strokeTo = ({ clientX, clientY }: PointerEvent) => {
    const box = sheet.getBoundingClientRect();
    const to: Point = [
      ((clientX - box.left) / box.width) * width,
      ((clientY - box.top) / box.height) * height,
    ];
    const from = last ?? to;
    last = to;
    paint((old, x, y) => {
      const share = clamp((EDGE - distanceToStroke([x + 0.5, y + 0.5], from, to)) / (EDGE - CORE), 0, 1);
      return Math.max(old, (top * Math.round(16 * share)) / 16);
    }, false);
  };
  sheet.addEventListener("pointerdown", (event) => {
    sheet.setPointerCapture(event.pointerId);
    strokeTo(event);
  });
  sheet.addEventListener("pointermove", (event) => last && strokeTo(event));
  sheet.addEventListener("lostpointercapture", () => {
    last = undefined;
    set(image, true);
  });
  sheet.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (arrow) [column, row] = [clamp(column + arrow[0], 0, width - 1), clamp(row + arrow[1], 0, height - 1)];
    else paint((old, x, y) => (x !== column || y !== row ? old : old > top / 2 ? 0 : top), true);
    setAttributes(cursor, { x: column, y: row });
  });

  const show = (shown: Image) => {
    image = shown;
    for (const [y, line] of cells.entries()) {
      for (const [x, cell] of line.entries()) cell.style.fillOpacity = String((image[y]?.[x] ?? 0) / top);
    }
  };
  const clear = button("Clear", () => paint(() => 0, true));
  return { element: make("div", { class: "control" }, make("span", {}, label), clear, sheet), show };
}
