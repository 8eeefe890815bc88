// Points that appear one at a time when presenting. Everywhere else they are all there from the start.
// The stored position says how many are showing, so the presenter's window can follow and lead.
import { all, bringIntoView } from "../page/dom.ts";
import { store } from "../progress/current.ts";

declare module "../progress/log.ts" {
  interface Position {
    /** How many of the slide's points are showing, while it is presented. */
    points?: number;
  }
}

interface Deck extends EventTarget {
  readonly index: number;
  readonly current: HTMLElement;
}

const html = document.documentElement;
const pointsOf = (slide: HTMLElement) => all(slide, ".increment");

function publish(lesson: string, slide: HTMLElement, points: number | undefined, led = false): void {
  const position = { lesson, slide: slide.dataset.slide ?? "", time: store.now(), led };
  store.put("position", lesson, points === undefined ? position : { ...position, points });
}

const fits = (slide: HTMLElement, count: number) => count >= 0 && count <= pointsOf(slide).length;

/** Call before the deck starts. It takes each `step` event that has a point to show or to take back. */
export function mountPoints(lesson: string, deck: Deck): void {
  let [shown, index] = [0, -1];
  const presenting = () => html.hasAttribute("data-presenting");
  const show = (count: number) => {
    const points = pointsOf(deck.current);
    if (!points.length) return;
    shown = Math.min(count, points.length);
    for (const [place, point] of points.entries()) point.toggleAttribute("data-waiting", place >= shown);
    publish(lesson, deck.current, presenting() ? shown : undefined);
    const newest = points[shown - 1];
    if (newest && presenting()) bringIntoView(newest);
  };
  deck.addEventListener("change", () => {
    shown = 0;
    show(deck.index < index ? Number.POSITIVE_INFINITY : 0);
    index = deck.index;
  });
  deck.addEventListener("step", (event) => {
    const count = shown + (event as CustomEvent<number>).detail;
    if (!presenting() || !fits(deck.current, count)) return;
    event.preventDefault();
    show(count);
  });
  new MutationObserver(() => show(shown)).observe(html, { attributeFilter: ["data-presenting"] });
  store.onChange((table, elsewhere) => {
    const { led, slide, points } = store.get("position", lesson) ?? {};
    if (
      table === "position" &&
      elsewhere &&
      led &&
      slide === deck.current.dataset.slide &&
      points !== undefined
    )
      show(points);
  });
}

/** For the presenter's window: moves by a point if the audience's slide has one that way, and says so. */
export function leadPoints(lesson: string, slide: HTMLElement | undefined, by: number): boolean {
  const shown = store.get("position", lesson)?.points;
  if (!slide || shown === undefined || !fits(slide, shown + by)) return false;
  publish(lesson, slide, shown + by, true);
  return true;
}

/** Such as ", point 2 of 3", to follow the slide's number. */
export function pointsShown(lesson: string, slide: HTMLElement | undefined): string {
  const shown = store.get("position", lesson)?.points;
  return slide && shown !== undefined ? `, point ${shown} of ${pointsOf(slide).length}` : "";
}
