// Presenting a lesson: large type on the full screen, and reports for the presenter's window.
import { all, find } from "../page/dom.ts";
import type { Slides } from "./slides.ts";

/** What the audience is looking at. */
export interface Showing {
  lesson: string;
  slide: string;
  next: string | undefined;
  place: string;
}

const html = document.documentElement;

function present(on: boolean): void {
  html.toggleAttribute("data-presenting", on);
  if (on) html.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

function placeOf(slides: Slides): string {
  const points = html.hasAttribute("data-presenting") ? all(slides.current, ".increment") : [];
  const shown = points.filter((point) => !point.hasAttribute("data-waiting"));
  return slides.place + (points.length ? `, point ${shown.length} of ${points.length}` : "");
}

/** The presenter's window asks for a step, or for a step of 0 to hear where the audience is. */
function answerPresenter(lesson: string, slides: Slides): void {
  let presenter: Window | undefined;
  const report = () => {
    const [slide = "", next] = [slides.current, slides.neighbour(1)].map((each) => each?.dataset.slide);
    presenter?.postMessage({ lesson, slide, next, place: placeOf(slides) } satisfies Showing, "*");
  };
  addEventListener("message", ({ source, data }) => {
    if ((source as Window | null)?.opener !== window || typeof data?.step !== "number") return;
    presenter = source as Window;
    if (data.step) slides.step(Math.sign(data.step));
    report();
  });
  slides.addEventListener("change", report);
}

export function mountPresenting(lesson: string, slides: Slides): void {
  for (const button of all(document, '[data-action="present"]')) {
    button.addEventListener("click", () => present(!html.hasAttribute("data-presenting")));
  }
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !(target as Element).closest("dialog, .cm-editor")) present(false);
  });
  // On the full screen the browser keeps Escape for itself, and the page only sees the screen shrink.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  find(document, '[data-action="presenter"]').addEventListener("click", () => {
    open("index.html?view=presenter", "presenter", "popup,width=1200,height=760");
  });
  answerPresenter(lesson, slides);
}
