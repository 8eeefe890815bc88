// Turns pointer and key events on the plane into a new angle or a moved point.
import { ARROWS, type Point } from "../../page/dom.ts";
import { wrapped } from "./frame.ts";
import type { Plane, Scene } from "./plane.ts";
import { followPointer } from "./pointer.ts";

export interface Steered {
  state(): Pick<Scene, "centre" | "degrees" | "points" | "picked" | "ringed">;
  turn(degrees: number): void;
  move(index: number, to: Point): void;
  pick(index: number): void;
  /** The drag or key press is over. */
  settle(): void;
  /** The pointer has let go of the line. */
  letGo(): void;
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
