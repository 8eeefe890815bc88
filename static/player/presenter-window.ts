// The presenter's window: the notes of the audience's slide, the slide that comes next, and a timer.
// The window that opened it decides where each step leads, and reports back.
import { all, find, setText } from "../page/dom.ts";
import { siteRoot } from "../page/settings.ts";
import { directionOf } from "./keys.ts";
import type { Showing } from "./presenting.ts";

const ALONE = "The slides are not open. Open this window from a lesson's outline.";
const ASK_MS = 1000;

/** The start is kept in the address, so that it lasts through a change of lesson. */
function mountTimer(panel: HTMLElement): void {
  const tick = () => {
    const seconds = Math.floor((Date.now() - Number(location.hash.slice(1))) / 1000);
    setText(
      find(panel, "[role=timer]"),
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
    );
  };
  const restart = () => {
    history.replaceState(null, "", `#${Date.now()}`);
    tick();
  };
  find(panel, '[data-action="timer"]').addEventListener("click", restart);
  setInterval(tick, 1000);
  if (Number(location.hash.slice(1))) tick();
  else restart();
}

function draw(panel: HTMLElement, { slide, next, place }: Showing): void {
  const slides = all(document, "section[data-slide]");
  const showing = slides.find(({ dataset }) => dataset.slide === slide);
  const copy = (selector: string) => [
    ...(showing?.querySelector(selector)?.cloneNode(true).childNodes ?? []),
  ];
  for (const each of slides) each.hidden = each.dataset.slide !== next;
  find(panel, "[data-now]").replaceChildren(...copy("h2"));
  find(panel, "[data-now-notes]").replaceChildren(...copy("[data-notes]"));
  setText(find(panel, "[data-now-place]"), `Showing ${place}`);
}

export function mountPresenterWindow(lesson: string): void {
  const panel = find(document, "[data-presenter]");
  let drawn = "";
  const ask = (step: number) => {
    if (opener && !opener.closed) opener.postMessage({ step }, "*");
    else setText(find(panel, "[data-now-place]"), ALONE);
  };
  addEventListener("message", ({ source, data }: MessageEvent<Showing>) => {
    if (source !== opener || drawn === JSON.stringify(data)) return;
    drawn = JSON.stringify(data);
    if (data.lesson === lesson) draw(panel, data);
    else
      location.replace(
        `${siteRoot}${encodeURIComponent(data.lesson)}/index.html?view=presenter${location.hash}`,
      );
  });
  addEventListener("keydown", (event) => {
    const direction = directionOf(event);
    if (!direction) return;
    event.preventDefault();
    ask(direction);
  });
  find(panel, '[data-action="back"]').addEventListener("click", () => ask(-1));
  find(panel, '[data-action="forward"]').addEventListener("click", () => ask(1));
  // A clicked button would keep Space for itself.
  panel.addEventListener(
    "mousedown",
    (event) => (event.target as Element).closest("button") && event.preventDefault(),
  );
  for (const slide of all(document, "section[data-slide]")) slide.hidden = true;
  document.documentElement.dataset.started = "";
  mountTimer(panel);
  // A lesson that the audience has just opened knows nothing of this window until it asks.
  setInterval(ask, ASK_MS, 0);
  ask(0);
  panel.hidden = false;
}
