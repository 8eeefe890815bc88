// Gets ready what this slide and the next will need, while the student is still reading.
import { setupOf } from "../activities/work.ts";
import { loadPlotly } from "../figures/plot.ts";
import { all } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { python } from "../python/client.ts";
import { loadEditor } from "../python/code-field.ts";
import type { Slides } from "./slides.ts";

/** A student who is only paging through needs nothing. */
const PAUSE_MS = 600;
const FIRST_FIGURE = "import plotly.graph_objects as go\ngo.Figure([go.Scatter(), go.Heatmap()]).to_json()";
const warmed = new Set<string>();

const drawsLive = (slide: HTMLElement): boolean =>
  Boolean(slide.querySelector("slate-explore")) ||
  all(slide, "[data-editor]").some(({ textContent }) => /plotly|\.Figure\(/.test(textContent));

function fetchFor(slide: HTMLElement): void {
  const figures = all(slide, "slate-figure").map((figure) => loadJson(figure.dataset.source ?? ""));
  const plotly = (figures.length || drawsLive(slide)) && loadPlotly();
  void Promise.allSettled([...figures, plotly, slide.querySelector("[data-editor]") && loadEditor()]);
}

/** Runs a slide's setup, and imports Plotly if it will draw. */
function warmUp(slide: HTMLElement): void {
  const id = slide.querySelector("[data-output]")?.closest<HTMLElement>("[data-setup]")?.dataset.setup;
  const code = drawsLive(slide) ? FIRST_FIGURE : "";
  if (!id || warmed.has(id + code) || python.phase !== "ready") return;
  warmed.add(id + code);
  python.request({ op: "warm", setup: setupOf(id), code }).reply.catch(() => {});
}

export function workAhead(slides: Slides): void {
  const work = () => {
    // Python's first download comes before all of this.
    if (python.phase === "loading" || python.phase === "starting") return;
    const coming = slides.all.slice(slides.index, slides.index + 2);
    // The next slide's turn comes only if this one has no code of its own to keep waiting.
    const withCode = coming.find((slide) => slide.querySelector("[data-output]"));
    if (withCode) warmUp(withCode);
    coming.forEach(fetchFor);
  };
  let timer = 0;
  const soon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(work, PAUSE_MS);
  };
  slides.addEventListener("change", soon);
  python.addEventListener("ready", () => {
    warmed.clear();
    soon();
  });
}
