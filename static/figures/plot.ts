// Draws Plotly figures in the page's theme, and keeps them fitted to it.
import { button, make, onceVisible } from "../page/dom.ts";
import { loadJson, loadScript } from "../page/loader.ts";
import { type Animator, keepingFrame, letKeysPress } from "./animation.ts";
import { offerNumbers } from "./numbers.ts";
import { TEMPLATE } from "./template.ts";

export interface Figure {
  data: object[];
  /** The steps of an animation. */
  frames?: object[];
  layout?: { height?: number; meta?: { side?: boolean; weight?: number } };
  /** Height over width, if it is drawn to equal scales. */
  aspect?: number | null;
  /** It is in 3-D, which has a bundle of its own. */
  solid?: boolean;
  /** A flat view of a 3-D figure. */
  still?: Figure | null;
}

interface Plotly extends Animator {
  react(element: HTMLElement, figure: object): Promise<unknown>;
  purge(element: HTMLElement): void;
}

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: "reset" };
/** Dragging to zoom would trap a finger that means to scroll, whatever the figure asks for. */
const TOUCH = matchMedia("(pointer: coarse)").matches ? { dragmode: false } : {};
const drawn = new Map<HTMLElement, { figure: Figure; plotly: Plotly; width: number }>();

export function loadPlotly(solid = false): Promise<Plotly> {
  return loadScript(solid ? "plotly-3d.js" : "plotly-2d.js", "Plotly");
}

/** A copy with the theme's colours in place of `var(--name)`. */
function themed<T>(value: T): T {
  const style = getComputedStyle(document.documentElement);
  const colour = (text: string, name: string) => JSON.stringify(style.getPropertyValue(name).trim() || text);
  return JSON.parse(JSON.stringify(value).replace(/"var\((--[\w-]+)\)"/g, colour));
}

async function paint(element: HTMLElement): Promise<void> {
  const entry = drawn.get(element);
  if (!entry || !element.clientWidth) return;
  entry.width = element.clientWidth;
  const size = { width: element.clientWidth, height: element.clientHeight };
  // An unchanged uirevision keeps the student's zoom and camera through a redraw.
  const layout = { template: TEMPLATE, uirevision: 1, ...entry.figure.layout, ...size, ...TOUCH };
  const { data, frames } = entry.figure;
  const whole = { ...themed({ data, layout, frames }), config: CONFIG };
  await keepingFrame(element, entry.plotly, () => entry.plotly.react(element, whole));
  letKeysPress(element);
  element.dataset.drawn = "";
  element.dispatchEvent(new Event("painted"));
}

const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const element = target as HTMLElement;
    if (element.clientWidth !== drawn.get(element)?.width) void paint(element);
  }
});

addEventListener("themechange", () => {
  for (const [element, entry] of drawn) {
    entry.width = 0; // a hidden figure is repainted when it next has a width
    void paint(element);
  }
});

function offerRetry(element: HTMLElement, retry: () => void): void {
  element.replaceChildren(
    make("p", { class: "notice" }, "The figure did not load. ", button("Try again", retry)),
  );
}

let hasWebGl: boolean | undefined;

/** The figure itself, or its flat view where the browser cannot draw in 3-D. */
function drawable(figure: Figure, element: HTMLElement): Figure {
  if (figure.still) hasWebGl ??= Boolean(make("canvas").getContext("webgl"));
  const flat = hasWebGl ? undefined : figure.still;
  element.toggleAttribute("data-still", Boolean(flat));
  return flat ?? figure;
}

export async function drawFigure(element: HTMLElement, given: Figure): Promise<void> {
  const figure = drawable(given, element);
  if (figure.layout?.height) element.style.height = `${figure.layout.height}px`;
  try {
    const plotly = await loadPlotly(figure.solid);
    if (!element.isConnected) return;
    // Plotly would add new frames to the old.
    if (drawn.get(element)?.plotly !== plotly || drawn.get(element)?.figure.frames) {
      drawn.get(element)?.plotly.purge(element);
      element.replaceChildren();
    }
    drawn.set(element, { figure, plotly, width: 0 });
    resizing.observe(element);
    await paint(element);
  } catch {
    offerRetry(element, () => drawFigure(element, given));
  }
}

export function removeFigure(element: HTMLElement): void {
  drawn.get(element)?.plotly.purge(element);
  drawn.delete(element);
  resizing.unobserve(element);
  element.remove();
}

/** A figure that the build computed. */
export class FigureElement extends HTMLElement {
  connectedCallback(): void {
    const load = () =>
      loadJson<Figure>(this.dataset.source ?? "").then(
        (figure) => drawFigure(this, figure),
        () => offerRetry(this, load),
      );
    onceVisible(this, load);
    offerNumbers(this);
  }
}
