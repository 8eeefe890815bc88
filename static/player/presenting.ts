// Presenting a lesson: large type on the full screen, and a second window for the presenter.
// The two windows follow each other through the stored position.
import { all, find, setText } from "../page/dom.ts";
import { store } from "../progress/current.ts";

const html = document.documentElement;

function present(on: boolean): void {
  html.toggleAttribute("data-presenting", on);
  if (on) html.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

export function mountPresenting(lesson: string): void {
  for (const button of all(document, '[data-action="present"]')) {
    button.addEventListener("click", () => present(!html.hasAttribute("data-presenting")));
  }
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !(target as Element).closest("dialog, .cm-editor")) present(false);
  });
  find(document, '[data-action="presenter"]').addEventListener("click", () => {
    open("index.html?view=presenter", "presenter", "popup,width=1200,height=760");
  });
  // Other tabs of the lesson keep their own place. Only the presenter's window leads.
  store.onChange((table, elsewhere) => {
    const position = store.get("position", lesson);
    if (table === "position" && elsewhere && position?.led) location.hash = position.slide;
  });
}

/** Shows the notes of the audience's slide, the slide that comes next, and a timer. */
export function mountPresenterWindow(lesson: string): void {
  const panel = find(document, "[data-presenter]");
  const slides = all(document, "section[data-slide]");
  const now = () =>
    Math.max(
      0,
      slides.findIndex(({ dataset }) => dataset.slide === store.get("position", lesson)?.slide),
    );
  const draw = () => {
    const index = now();
    for (const [place, slide] of slides.entries()) slide.hidden = place !== index + 1;
    const copy = (selector: string) => [
      ...(slides[index]?.querySelector(selector)?.cloneNode(true).childNodes ?? []),
    ];
    find(panel, "[data-now]").replaceChildren(...copy("h2"));
    find(panel, "[data-now-notes]").replaceChildren(...copy("[data-notes]"));
    setText(find(panel, "[data-now-place]"), `Showing ${index + 1} of ${slides.length}`);
  };
  const step = (by: number) => {
    const slide = slides[now() + by]?.dataset.slide;
    if (slide) store.put("position", lesson, { lesson, slide, time: store.now(), led: true });
  };
  let started = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - started) / 1000);
    setText(
      find(panel, "[role=timer]"),
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
    );
  };
  const restartTimer = () => {
    started = Date.now();
    tick();
  };
  for (const [action, run] of Object.entries({
    back: () => step(-1),
    forward: () => step(1),
    timer: restartTimer,
  })) {
    find(panel, `[data-action="${action}"]`).addEventListener("click", run);
  }
  addEventListener("keydown", ({ key }) => {
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (by) step(by);
  });
  store.onChange((table) => table === "position" && draw());
  setInterval(tick, 1000);
  panel.hidden = false;
  draw();
}
