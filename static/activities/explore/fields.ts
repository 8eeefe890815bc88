// The controls that are ordinary form fields: slider, pick, menu and toggle.
import { clamp, make, setText } from "../../page/dom.ts";
import { brief } from "../../page/format.ts";
import { type Plot, placeOver } from "./axes.ts";
import type { Control, Spec, Wiring } from "./control.ts";

/** In full, unless it has as many figures as a third has. */
function written(value: number): string {
  const exact = Number.isInteger(value) || Number(value.toPrecision(10)) === value;
  return exact ? String(value).replaceAll("-", "−") : brief(value);
}

/** The track runs from `min` to `max`, over the values themselves or over places in `stops`. */
type Range = Spec<number> & Record<"low" | "high" | "min" | "max" | "step", number> & { stops?: number[] };

export function slider(spec: Range, { set }: Wiring<number>): Control<number> {
  const { label, low, high, min, max, step, stops } = spec;
  const input = make("input", { type: "range", min, max, step, "aria-label": label });
  const reading = make("span", { class: "reading", "aria-hidden": "true" });
  const placeOf = (value: number) => {
    if (stops) return stops.findIndex((stop) => stop >= value);
    // The track may overhang an end, and the stop there stands for that end.
    return value === low ? min : value === high ? max : value;
  };
  const valueAt = (place: number) => stops?.[place] ?? clamp(place, low, high);
  const show = (given: number) => {
    const value = clamp(given, low, high);
    input.valueAsNumber = placeOf(value);
    input.ariaValueText = written(value);
    setText(reading, written(value));
  };
  for (const name of ["input", "change"])
    input.addEventListener(name, () => set(valueAt(input.valueAsNumber), name === "change"));
  return { element: make("label", { class: "control" }, make("span", {}, label), reading, input), show };
}

/**
 * A slider, which serves the keyboard, that also follows the mark under the pointer. It rings the mark
 * itself, so that a figure of thousands of marks need not be drawn again for each.
 */
export function pick(spec: Range, wiring: Wiring<number>): Control<number> {
  const field = slider(spec, wiring);
  const ring = make("span", { class: "ring", hidden: "" });
  const listened = new WeakSet<object>();
  let plot: Plot | undefined;
  let picked = spec.value;
  const show = (value: number) => {
    picked = value;
    field.show(value);
    const trace = plot?._fullData?.find(({ customdata }) => customdata?.includes(value));
    const at = trace?.customdata?.indexOf(value) ?? -1;
    ring.hidden = !trace || !placeOver(plot, ring, [trace.x?.[at] ?? at, trace.y?.[at] ?? at]);
  };
  const onFigure = (figure: Plot) => {
    if (!figure._fullData?.some(({ customdata }) => customdata)) return;
    plot = figure;
    figure.after(ring);
    show(picked);
    // Plotly gives an element a new `on` whenever it starts it afresh.
    if (!figure.on || listened.has(figure.on)) return;
    listened.add(figure.on);
    figure.on("plotly_afterplot", () => show(picked));
    for (const name of ["plotly_hover", "plotly_click"]) {
      figure.on(name, ({ points }) => {
        const index = points[0]?.customdata;
        if (typeof index === "number") wiring.set(index, name === "plotly_click");
      });
    }
  };
  return { element: field.element, show, onFigure };
}

export function menu(spec: Spec<string> & { options: string[] }, { set }: Wiring<string>): Control<string> {
  const options = spec.options.map((name) => make("option", { value: name }, name));
  const select = make("select", { "aria-label": spec.label }, ...options);
  select.addEventListener("change", () => set(select.value, true));
  const show = (value: string) => {
    select.value = spec.options.includes(value) ? value : spec.value;
  };
  return { element: make("label", { class: "control menu" }, make("span", {}, spec.label), select), show };
}

export function toggle({ label }: Spec<boolean>, { set }: Wiring<boolean>): Control<boolean> {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => set(box.checked, true));
  const show = (value: boolean) => {
    box.checked = value;
  };
  return { element: make("label", { class: "switch" }, box, make("b", {}, label)), show };
}
