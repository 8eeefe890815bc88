// The arrays that a run made: each one's name and shape, and on request a table or a heat map.
import { fromBase64 } from "../page/base64.ts";
import { all, bringIntoView, make } from "../page/dom.ts";
import { brief, fixed } from "../page/format.ts";
import type { PackedArray } from "./protocol.ts";

type ArrayView = PackedArray & { rows: (number | string)[][] };

/** Larger arrays open as a heat map. */
const READABLE_CELLS = 150;

const shapeText = (shape: number[]): string => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

function unpacked(array: PackedArray): ArrayView {
  const { columns, values } = array;
  const decode = (text: string) => new Float64Array(fromBase64(text).buffer);
  const flat = typeof values === "string" ? [...decode(values)] : values;
  const rows = Array.from({ length: flat.length / columns }, (_, row) =>
    flat.slice(row * columns, (row + 1) * columns),
  );
  return { ...array, rows };
}

function table({ name, dtype, rows }: ArrayView, asHeat: boolean): HTMLElement {
  const peak = Math.max(...rows.flat().map((value) => Math.abs(Number(value)) || 0)) || 1;
  const written = (value: number) => (dtype.includes("int") ? fixed(value, 0) : brief(value));
  const cell = (value: number | string, row: number, column: number) => {
    const text = typeof value === "number" ? written(value) : value;
    const element = make("td", asHeat ? { title: `Row ${row}, column ${column}: ${text}` } : {});
    if (!asHeat) element.append(text);
    if (typeof value === "number") {
      const strength = Math.round((Math.abs(value) / peak) * (asHeat ? 100 : 22));
      const ink = value < 0 ? "--orange" : "--blue";
      element.style.background = `color-mix(in srgb, var(${ink}) ${strength}%, transparent)`;
    }
    return element;
  };
  const heading = (index: number, scope: string) => (asHeat ? [] : [make("th", { scope }, String(index))]);
  const head = asHeat
    ? []
    : [make("tr", {}, make("td"), ...(rows[0] ?? []).flatMap((_, i) => heading(i, "col")))];
  const body = rows.map((row, r) =>
    make("tr", {}, ...heading(r, "row"), ...row.map((v, c) => cell(v, r, c))),
  );
  const kind = asHeat
    ? {
        class: "heat",
        style: `--rows: ${rows.length}; --columns: ${rows[0]?.length}`,
        role: "img",
        "aria-label": `Heat map of ${name}`,
      }
    : undefined;
  return make("div", { class: "array-values", tabindex: 0 }, make("table", kind, ...head, ...body));
}

function caption({ shape, dtype, rows }: ArrayView, asHeat: boolean): string {
  const [height, width] = shape.length === 1 ? [1, ...shape] : shape.slice(-2);
  const cut = rows.length < (height ?? 0) || (rows[0]?.length ?? 0) < (width ?? 0);
  return [
    dtype,
    shape.length > 2 && `slice [${shape.slice(2).fill(0).join(", ")}]`,
    cut && `the first ${rows.length} × ${rows[0]?.length}`,
    asHeat && "blue above zero, orange below",
  ]
    .filter(Boolean)
    .join(" · ");
}

function open(view: HTMLElement, array: ArrayView, asHeat: boolean): void {
  const toggle = make("button", { type: "button", class: "button small" }, asHeat ? "Table" : "Heat map");
  toggle.hidden = typeof array.rows[0]?.[0] !== "number";
  toggle.addEventListener("click", () => {
    open(view, array, !asHeat);
    view.querySelector("button")?.focus();
  });
  view.replaceChildren(make("p", {}, make("span", {}, caption(array, asHeat)), toggle), table(array, asHeat));
}

export function showArrays(area: HTMLElement, arrays: PackedArray[]): void {
  if (!arrays.length) return;
  const view = make("div", { class: "array-view" });
  const chips = arrays.map((array) => {
    const parts = [make("b", {}, array.name), ` ${shapeText(array.shape)}`];
    const chip = make("button", { type: "button", class: "chip", "aria-expanded": "false" }, ...parts);
    chip.addEventListener("click", () => {
      const opening = chip.getAttribute("aria-expanded") === "false";
      for (const other of all(area, ".chip")) other.ariaExpanded = String(opening && other === chip);
      const shown = unpacked(array);
      const values = shown.rows.flat();
      if (opening) open(view, shown, values.length > READABLE_CELLS && typeof values[0] === "number");
      else view.replaceChildren();
      bringIntoView(chip, view);
    });
    return chip;
  });
  area.replaceChildren(make("div", { class: "chips" }, make("span", {}, "Arrays"), ...chips), view);
}
