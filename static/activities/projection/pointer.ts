// Turns a mouse, a pen or a finger on the plane into a new angle or a moved point.
import type { Point } from "../../page/dom.ts";
import { FEW, turnBetween } from "./frame.ts";
import type { Plane } from "./plane.ts";
import type { Steered } from "./steering.ts";

/** In pixels: how near a press must be to catch something, and how far it must go to be a drag. */
const REACH = { mouse: { point: 12, line: 8, drag: 3 }, touch: { point: 20, line: 14, drag: 10 } };
const DOT = 8;
/** So near the centre, a pixel is a wild turn. */
const HUB = 10;

/** What lies under a press. With neither, it is the bare plane, which turns the line too. */
interface Catch {
  /** The point that a drag would move. */
  point?: number;
  /** The point that a click would pick. */
  pickable?: number;
  onLine?: boolean;
}

const reachOf = ({ pointerType }: PointerEvent) => REACH[pointerType === "touch" ? "touch" : "mouse"];
const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function followPointer(plane: Plane, steered: Steered): void {
  const { svg } = plane;
  let press: (Catch & { from: Point; dragged: boolean }) | undefined;

  const fromCentre = ([x, y]: Point): Point => {
    const [cx, cy] = plane.toScreen(steered.state().centre);
    return [x - cx, cy - y];
  };

  const under = (event: PointerEvent): Catch => {
    const { points, degrees, picked, ringed } = steered.state();
    const [at, reach] = [plane.pointer(event), reachOf(event)];
    const [[x, y], radians] = [fromCentre(at), (degrees * Math.PI) / 180];
    const offLine = Math.abs(y * Math.cos(radians) - x * Math.sin(radians));
    const onLine = offLine <= reach.line && Math.hypot(x, y) > 2 * HUB;
    const gaps = points.map((point) => distance(plane.toScreen(point), at));
    const gap = Math.min(...gaps);
    const few = points.length <= FEW;
    if (few && gap <= DOT) return { point: gaps.indexOf(gap) };
    if (plane.layer("handle").contains(event.target as Node)) return { onLine: true };
    if (few) {
      const nearer = gap <= reach.point && (!onLine || gap < offLine);
      return nearer ? { point: gaps.indexOf(gap) } : { onLine };
    }
    // In a crowd there is a point under any press, so one moves only after a click has picked it.
    if (ringed && (gaps[picked] ?? Infinity) <= reach.point) return { point: picked };
    return { onLine, pickable: gap <= reach.point / 2 ? gaps.indexOf(gap) : undefined };
  };

  const turnTowards = (at: Point) => {
    const [x, y] = fromCentre(at);
    if (Math.hypot(x, y) < HUB) return;
    const { degrees } = steered.state();
    // The nearer end of the line follows, so that it never flips under the pointer.
    const turn = turnBetween(degrees, (Math.atan2(y, x) * 180) / Math.PI);
    steered.turn(Math.round(10 * (degrees + turn)) / 10);
  };

  const follow = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    if (!press) {
      const { point, pickable, onLine } = under(event);
      svg.classList.toggle("over-point", point !== undefined);
      svg.classList.toggle("over-pickable", pickable !== undefined && !onLine);
      return;
    }
    const at = plane.pointer(event);
    const [across, down] = [at[0] - press.from[0], at[1] - press.from[1]].map(Math.abs) as Point;
    const held = press.onLine || press.point !== undefined;
    const scrolling = event.pointerType === "touch" && !held && down > across;
    press.dragged ||= Math.hypot(across, down) > (held ? REACH.mouse : reachOf(event)).drag && !scrolling;
    if (!press.dragged) return;
    if (press.point === undefined) turnTowards(at);
    else steered.move(press.point, plane.within(at));
  };

  svg.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    press = { ...under(event), from: plane.pointer(event), dragged: false };
    svg.setPointerCapture(event.pointerId);
    if (press.point !== undefined) steered.pick(press.point);
  });
  // `touch-action` cannot tell the line and the points from the plane around them.
  const holdFinger = (event: TouchEvent) => {
    const held = press?.onLine || press?.point !== undefined;
    if (held && event.cancelable && event.touches.length === 1) event.preventDefault();
  };
  svg.addEventListener("touchstart", holdFinger, { passive: false });
  svg.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const layer = plane.layer(press?.point === undefined ? "handle" : "picked");
    layer.focus({ preventScroll: true, focusVisible: false });
  });
  // Raw updates, where there are any, do not wait for the next frame, so Python's answer can be in it.
  const moves = "onpointerrawupdate" in svg ? "pointerrawupdate" : "pointermove";
  (svg as Element).addEventListener(moves, (event) => follow(event as PointerEvent));
  svg.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    if (press.point !== undefined) steered.settle();
    else if (!press.dragged && press.pickable !== undefined) steered.pick(press.pickable);
    else {
      if (!press.dragged) turnTowards(plane.pointer(event));
      steered.letGo();
    }
    press = undefined;
  });
  svg.addEventListener("lostpointercapture", () => {
    if (press?.dragged) steered.settle();
    press = undefined;
  });
}
