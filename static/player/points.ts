// Points that appear one at a time when presenting. Everywhere else they are all there from the start.
import { all, bringIntoView } from "../page/dom.ts";

interface Deck extends EventTarget {
  readonly index: number;
  readonly current: HTMLElement;
}

/** Call before the deck starts. It takes each `step` event that has a point to show or to take back. */
export function mountPoints(deck: Deck): void {
  let index = -1;
  deck.addEventListener("change", () => {
    // Going back, a slide is as it was left.
    for (const point of all(deck.current, ".increment"))
      point.toggleAttribute("data-waiting", deck.index > index);
    index = deck.index;
  });
  deck.addEventListener("step", (event) => {
    const forward = (event as CustomEvent<number>).detail > 0;
    const point = forward
      ? all(deck.current, ".increment[data-waiting]")[0]
      : all(deck.current, ".increment:not([data-waiting])").at(-1);
    if (!point || !document.documentElement.hasAttribute("data-presenting")) return;
    event.preventDefault();
    point.toggleAttribute("data-waiting", !forward);
    bringIntoView(point);
  });
}
