// Draws a student's table as it was read. Python sends one window of it, however large it is.

import { all, make } from "../../page/dom.ts";
import {
  type Choice,
  isTicked,
  type Preview,
  type PreviewColumn,
  type PreviewRow,
  type Viewport,
} from "./table-choice.ts";

export interface Hands {
  change(change: Choice): void;
  look(window: Partial<Viewport>): void;
}

function tick(key: string, name: string, usable: boolean, changed: (on: boolean) => void): HTMLElement {
  const box = make("input", { type: "checkbox", "data-key": key, "aria-label": name });
  box.disabled = !usable;
  box.addEventListener("change", () => changed(box.checked));
  return box;
}

function heading({ name, role, ticked }: PreviewColumn, { change }: Hands): HTMLElement {
  const box = tick(`column ${name}`, name, ticked !== null, (on) => change({ ticks: { [name]: on } }));
  const label = make("label", { title: name }, box, make("b", {}, name));
  return make("th", { scope: "col", class: ticked ? "" : "unused" }, label, make("small", {}, role));
}

function line(row: PreviewRow, columns: PreviewColumn[], { change, look }: Hands): HTMLElement {
  const across = (span: number, ...content: (Node | string)[]) =>
    make("td", { colspan: span, class: "across" }, make("span", {}, ...content));
  if ("hidden" in row) {
    const text = `Show ${row.hidden.toLocaleString("en")} more row${row.hidden > 1 ? "s" : ""}`;
    const more = make("button", { type: "button" }, text);
    more.addEventListener("click", () => {
      more.closest<HTMLElement>("[data-grid]")?.focus({ preventScroll: true });
      look({ line: row.line });
    });
    return make("tr", {}, across(columns.length + 1, more));
  }
  const use = (on: boolean) => change({ rows: { [row.line]: on } });
  const box = tick(`row ${row.line}`, `Line ${row.line}`, row.ticked !== null, use);
  const why = row.why ? [make("small", {}, row.why)] : [];
  const start = make("th", { scope: "row" }, make("label", {}, box, make("b", {}, String(row.line)), ...why));
  const cell = (text: string, place: number) =>
    make("td", { class: row.gaps.includes(place) ? "gap" : columns[place]?.ticked ? "" : "unused" }, text);
  const cells =
    row.cells.length < columns.length ? [across(columns.length, ...row.cells)] : row.cells.map(cell);
  return make("tr", { class: row.why ? "out" : "" }, start, ...cells);
}

function drawTable(area: HTMLElement, { columns, rows, window }: Preview, hands: Hands): void {
  const focused = area.querySelector<HTMLElement>("input:focus")?.dataset.key;
  const corner = make("th", { scope: "col" }, "Line");
  const head = make("tr", {}, corner, ...columns.map((column) => heading(column, hands)));
  const body = make("tbody", {}, ...rows.map((row) => line(row, columns, hands)));
  area.replaceChildren(make("table", {}, make("thead", {}, head), body));
  if (area.dataset.line !== String(window.line)) area.scrollTop = 0;
  if (area.dataset.column !== String(window.column)) area.scrollLeft = 0;
  Object.assign(area.dataset, window);
  all(area, "input")
    .find((box) => box.dataset.key === focused)
    ?.focus({ preventScroll: true });
}

const drawn = new WeakMap<HTMLElement, string>();

export function drawPreview(area: HTMLElement, preview: Preview, choice: Choice, hands: Hands): void {
  if (drawn.get(area) !== JSON.stringify(preview)) drawTable(area, preview, hands);
  drawn.set(area, JSON.stringify(preview));
  const ticked = new Map(preview.columns.map((each) => [`column ${each.name}`, isTicked(choice, each)]));
  for (const row of preview.rows) {
    if ("ticked" in row && row.ticked !== null)
      ticked.set(`row ${row.line}`, choice.rows?.[row.line] ?? row.ticked);
  }
  for (const box of all<HTMLInputElement>(area, "input"))
    box.checked = ticked.get(box.dataset.key ?? "") ?? false;
}
