// A lesson's page.
import { defineActivities } from "../activities/index.ts";
import { setupOf } from "../activities/work.ts";
import { loadPlotly } from "../figures/plot.ts";
import { all, find, whenParsed } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { settings } from "../page/settings.ts";
import { startPage } from "../page/start.ts";
import { view } from "../page/view.ts";
import { clearProgress, store } from "../progress/current.ts";
import type { LessonEntry } from "../progress/history.ts";
import { python } from "../python/client.ts";
import { loadEditor } from "../python/code-field.ts";
import { mountPythonStatus } from "../python/status.ts";
import { mountHandout } from "./handout.ts";
import { mountOutline } from "./outline.ts";
import { mountPresenterWindow, mountPresenting } from "./presenting.ts";
import { reachWideContent } from "./scrolling.ts";
import { Slides } from "./slides.ts";
import { drawSummary } from "./summary.ts";

/** Fetches what the next slide needs, unless that would take bandwidth from Python's first download. */
function lookAhead(slides: Slides): void {
  const next = slides.all[slides.index + 1];
  if (!next || python.phase === "loading" || python.phase === "starting") return;
  const figures = all(next, "slate-figure").map((figure) => loadJson(figure.dataset.source ?? ""));
  const draws = next.querySelector("slate-figure, slate-explore");
  const scripts = [draws && loadPlotly(), next.querySelector("[data-editor]") && loadEditor()];
  void Promise.allSettled([...figures, ...scripts]);
}

const warmed = new Set<string>();

const FIRST_FIGURE = "import plotly.graph_objects as go\ngo.Figure([go.Scatter(), go.Heatmap()]).to_json()";

/** Runs a slide's setup, and imports Plotly if it will draw, while the student is still reading. */
function warmUp(slide: HTMLElement | undefined): void {
  const id = slide?.querySelector("[data-output]")?.closest<HTMLElement>("[data-setup]")?.dataset.setup;
  const code = slide?.querySelector("slate-explore") ? FIRST_FIGURE : "";
  if (!id || warmed.has(id + code) || python.phase !== "ready") return;
  warmed.add(id + code);
  python.request({ op: "warm", setup: setupOf(id), code }).reply.catch(() => {});
}

function mountLesson(lesson: LessonEntry): void {
  if (settings.python) mountPythonStatus();
  defineActivities();
  const slides = new Slides(lesson.slug);
  const summarise = () => slides.current.hasAttribute("data-summary") && drawSummary(slides.current, lesson);
  mountOutline(lesson, slides);
  mountPresenting(lesson.slug);
  find(document, '[data-action="clear"]').addEventListener("click", () => clearProgress(lesson.slug));
  let timer = 0;
  const prepare = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      // The next slide's turn comes only if this one has no code of its own to keep waiting.
      warmUp(slides.current.querySelector("[data-output]") ? slides.current : slides.all[slides.index + 1]);
      lookAhead(slides);
    }, 600);
  };
  slides.addEventListener("change", () => {
    summarise();
    reachWideContent(slides.current);
    prepare();
  });
  python.addEventListener("ready", () => {
    warmed.clear();
    prepare();
  });
  slides.start();
  store.onChange((table) => table === "log" && summarise());
  for (const panel of all(document, "[popover]")) reachWideContent(panel);
}

/** These views show the lesson as it is written, with nobody's work in it, as a review does. */
function mountPlain(lesson: LessonEntry): void {
  find(document, "main").dataset.review = String(store.now());
  defineActivities(["figure", "projection", "explore"]);
  if (view === "handout") mountHandout();
  else mountPresenterWindow(lesson.slug);
}

const quiet = new Promise((settled) =>
  settings.python ? python.addEventListener("settled", settled) : settled(null),
);
const needsPython = view === "slides" && settings.python;
// An author who has just saved is waiting for the slide, so there Python lets it go first.
if (needsPython && settings.mode !== "preview") python.start();
whenParsed(() => {
  (view === "slides" ? mountLesson : mountPlain)(settings.lessons[0] as LessonEntry);
  startPage(quiet);
  if (needsPython && settings.mode === "preview") setTimeout(() => python.start());
});
