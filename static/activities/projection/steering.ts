// Turns pointer and key events on the plane into a new angle or a moved point.
import { ARROWS, type Point } from "../../page/dom.ts";
import { type Frame, turnBetween, wrapped } from "./frame.ts";
import type { Plane } from "./plane.ts";

export interface Steered {
  state(): { frame: Frame; degrees: number; points: Point[]; picked: number };
  turn(degrees: number): void;
  move(index: number, to: Point): void;
  pick(index: number): void;
  /** The drag or key press is over. */
  settle(): void;
}

const TURNS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};
const KEY_PIXELS = 8;

function followPointer(plane: Plane, steered: Steered): void {
  const { svg } = plane;
  let held: number | "line" | undefined;
  const under = (event: PointerEvent): number | "line" => {
    if (plane.layer("handle").contains(event.target as Node)) return "line";
    const pixels = event.pointerType === "touch" ? 20 : 12;
    return plane.pointAt(steered.state().frame, plane.pointer(event), pixels) ?? "line";
  };
  const follow = (event: PointerEvent) => {
    const { frame, degrees } = steered.state();
    if (held === undefined) {
      svg.classList.toggle("over-point", under(event) !== "line");
    } else if (held === "line") {
      // The nearer end of the line follows, so that it never flips under the pointer.
      const turn = turnBetween(degrees, plane.angleOf(frame, plane.pointer(event)));
      steered.turn(Math.round(10 * (degrees + turn)) / 10);
    } else {
      steered.move(held, plane.within(plane.pointer(event)));
    }
  };
  svg.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    held = under(event);
    svg.setPointerCapture(event.pointerId);
    if (held === "line") follow(event);
    else steered.pick(held);
  });
  svg.addEventListener("mousedown", (event) => {
    event.preventDefault();
    plane
      .layer(typeof held === "number" ? "picked" : "handle")
      .focus({ preventScroll: true, focusVisible: false });
  });
  // Raw updates, where there are any, do not wait for the next frame, so Python's answer can be in it.
  const moves = "onpointerrawupdate" in svg ? "pointerrawupdate" : "pointermove";
  (svg as Element).addEventListener(
    moves,
    (event) => (event as PointerEvent).isPrimary && follow(event as PointerEvent),
  );
  svg.addEventListener("lostpointercapture", () => {
    held = undefined;
    steered.settle();
  });
}

function followKeys(plane: Plane, steered: Steered): void {
  plane.layer("handle").addEventListener("keydown", (event) => {
    const step = TURNS[event.key];
    const end = { Home: 0, End: 179 }[event.key];
    if (step === undefined && end === undefined) return;
    event.preventDefault();
    steered.turn(
      end ?? wrapped(Math.round(steered.state().degrees) + (step ?? 0) * (event.shiftKey ? 10 : 1), 360),
    );
    steered.settle();
  });
  plane.layer("picked").addEventListener("keydown", (event) => {
    const { points, picked } = steered.state();
    const nudge = ARROWS[event.key];
    if (nudge) {
      const [x, y] = plane.toScreen(points[picked] ?? [0, 0]);
      steered.move(picked, plane.within([x + KEY_PIXELS * nudge[0], y + KEY_PIXELS * nudge[1]]));
      steered.settle();
    } else if (event.key === "Enter" || event.key === " ") {
      steered.pick((picked + 1) % points.length);
    } else {
      return;
    }
    event.preventDefault();
  });
}

export function steer(plane: Plane, steered: Steered): void {
  followPointer(plane, steered);
  followKeys(plane, steered);
}
