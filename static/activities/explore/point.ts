// A point that is dragged about on the first figure.
import { ARROWS, clamp, make, type Point, setText } from "../../page/dom.ts";
import { brief } from "../../page/format.ts";
import { type Axis, type Plot, placeOver } from "./axes.ts";
import type { Control, Spec, Wiring } from "./control.ts";

const KEY_PIXELS = 8;

function toData(axis: Axis, pixels: number): number {
  const perPixel = Math.abs(axis.p2l(1) - axis.p2l(0));
  const digits = clamp(Math.ceil(-Math.log10(perPixel)), 0, 12);
  return Number(axis.p2l(clamp(pixels - axis._offset, 0, axis._length)).toFixed(digits));
}

export function point(spec: Spec<Point>, { set }: Wiring<Point>): Control<Point> {
  const handle = make("button", { type: "button", class: "handle" });
  const reading = make("span", { class: "reading" });
  let plot: Plot | undefined;
  let at = spec.value;

  const show = (value: Point) => {
    at = value;
    setText(reading, `(${at.map(brief).join(", ")})`);
    handle.ariaLabel = `${spec.label}, at ${reading.textContent}. Arrow keys move it.`;
    placeOver(plot, handle, at);
  };
  const moveTo = (x: number, y: number, settled: boolean) => {
    const { xaxis, yaxis } = plot?._fullLayout ?? {};
    if (xaxis && yaxis) set([toData(xaxis, x), toData(yaxis, y)], settled);
  };
  const follow = ({ clientX, clientY }: MouseEvent, settled: boolean) => {
    const box = plot?.getBoundingClientRect();
    if (box) moveTo(clientX - box.left, clientY - box.top, settled);
  };
  handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
  handle.addEventListener(
    "pointermove",
    (event) => handle.hasPointerCapture(event.pointerId) && follow(event, false),
  );
  handle.addEventListener("lostpointercapture", () => set(at, true));
  handle.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const pixels = KEY_PIXELS * (event.shiftKey ? 5 : 1);
    const [x, y] = [Number.parseFloat(handle.style.left), Number.parseFloat(handle.style.top)];
    moveTo(x + pixels * arrow[0], y + pixels * arrow[1], true);
  });

  const onFigure = (figure: Plot, place: number) => {
    if (place) return;
    if (figure !== plot) {
      figure.after(handle);
      // A tap puts the point there, for those who cannot drag.
      // After a touch, Plotly sends a click of its own that has no position.
      figure.addEventListener("click", (event) => handle.isConnected && event.clientX && follow(event, true));
    }
    plot = figure;
    show(at);
  };
  return { element: make("p", { class: "control" }, make("span", {}, spec.label), reading), show, onFigure };
}
