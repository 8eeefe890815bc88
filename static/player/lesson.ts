// A lesson's page.
import { defineActivities } from "../activities/index.ts";
import { loadPlotly } from "../figures/plot.ts";
import { all } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { settings } from "../page/settings.ts";
import { store } from "../progress/current.ts";
import type { LessonEntry } from "../progress/history.ts";
import { python } from "../python/client.ts";
import { loadEditor } from "../python/code-field.ts";
import { mountPythonStatus } from "../python/status.ts";
import { mountOutline } from "./outline.ts";
import { reachWideContent } from "./scrolling.ts";
import { Slides } from "./slides.ts";
import { drawSummary } from "./summary.ts";

/** Fetches what the next slide needs, unless that would take bandwidth from Python's first download. */
function lookAhead(slides: Slides): void {
  const next = slides.all[slides.index + 1];
  if (!next || python.phase === "loading" || python.phase === "starting") return;
  const figures = all(next, "slate-figure").map((figure) => loadJson(figure.dataset.source ?? ""));
  const scripts = [figures.length && loadPlotly(), next.querySelector("[data-editor]") && loadEditor()];
  void Promise.allSettled([...figures, ...scripts]);
}

export function mountLesson(lesson: LessonEntry): void {
  if (settings.python) {
    python.start();
    mountPythonStatus();
  }
  defineActivities();
  const slides = new Slides(lesson.slug);
  const summarise = () => slides.current.hasAttribute("data-summary") && drawSummary(slides.current, lesson);
  mountOutline(lesson, slides);
  let timer = 0;
  slides.addEventListener("change", () => {
    summarise();
    reachWideContent(slides.current);
    clearTimeout(timer);
    timer = window.setTimeout(() => lookAhead(slides), 1500);
  });
  slides.start();
  store.onChange((table) => table === "log" && summarise());
  for (const panel of all(document, "[popover]")) reachWideContent(panel);
}
