// A figure's numbers as tables, for those who cannot see it or want the values.
import { fromBase64 } from "../page/base64.ts";
import { find, make, opens } from "../page/dom.ts";
import { brief } from "../page/format.ts";
import { reachWideContent } from "../page/scrolling.ts";
import { type Layout, type Trace, traceTables } from "./traces.ts";

export type Column = [name: unknown, values: ArrayLike<unknown>];

export interface NumberTable {
  caption: string;
  columns: Column[];
}

/** How plotly.py writes a NumPy array. */
interface Packed {
  dtype: keyof typeof PACKINGS;
  bdata: string;
}
type GivenTable = Record<string, unknown[] | Packed>;

interface Drawn {
  /** Plotly's own copy of the traces, in which packed arrays are unpacked and defaults filled in. */
  _fullData?: Trace[];
  layout?: Layout & { meta?: { numbers?: false | GivenTable | Record<string, GivenTable> } };
}

const MOST_ROWS = 2000;
const PACKINGS = {
  i1: Int8Array,
  u1: Uint8Array,
  i2: Int16Array,
  u2: Uint16Array,
  i4: Int32Array,
  u4: Uint32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** Text as Plotly shows it, to which any tag but its own few is text. */
function plain(text: string): string {
  if (!/[<&]/.test(text)) return text;
  const bare = text
    .replace(/<br\s*\/?>/gi, " ")
    .replace(/<\/?(a|b|em|i|s|span|strong|su[bp]|u)( [^<>]*)?>/gi, "");
  return new DOMParser().parseFromString(bare.replaceAll("<", "&lt;"), "text/html").body.textContent;
}

function written(value: unknown): string {
  if (typeof value !== "number") return plain(String(value ?? ""));
  if (Number.isNaN(value)) return "";
  const isShort = /^-?\d{1,15}(\.\d{1,4})?$/.test(String(value));
  return isShort ? String(value).replace("-", "−") : brief(value);
}

const isColumn = (value: unknown): boolean =>
  Array.isArray(value) || Boolean((value as Packed | null)?.bdata);

function givenTable(caption: string, table: GivenTable): NumberTable {
  const unpacked = (values: unknown[] | Packed) =>
    "bdata" in values ? new PACKINGS[values.dtype](fromBase64(values.bdata).buffer) : values;
  const columns = Object.entries(table ?? {}).filter(([, values]) => isColumn(values));
  return { caption, columns: columns.map(([name, values]) => [name, unpacked(values)]) };
}

/** The tables that the figure's author gave, or else those of its traces. None of them is empty. */
export function tablesOf(plot: HTMLElement): NumberTable[] {
  const { _fullData: traces = [], layout = {} } = plot as Drawn;
  const given = layout.meta?.numbers;
  if (given === undefined) return traceTables(traces, layout);
  const byCaption = Object.values(given || {}).some(isColumn) ? { "The data": given } : given || {};
  return Object.entries(byCaption)
    .map(([caption, table]) => givenTable(caption, table))
    .filter(({ columns }) => columns.some(([, values]) => values.length));
}

function draw({ caption, columns }: NumberTable): HTMLElement {
  const length = Math.max(...columns.map(([, values]) => values.length));
  const cut = length > MOST_ROWS ? `: the first ${MOST_ROWS} of ${length} rows` : "";
  const head = make("tr", {}, ...columns.map(([name]) => make("th", { scope: "col" }, written(name))));
  const body = Array.from({ length: Math.min(length, MOST_ROWS) }, (_, row) =>
    columns.map(([, values]) => written(values[row])),
  )
    .filter((cells) => cells.some(Boolean))
    .map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
  const parts = [
    make("caption", {}, plain(caption) + cut),
    make("thead", {}, head),
    make("tbody", {}, ...body),
  ];
  return make("div", { class: "scrolls" }, make("table", {}, ...parts));
}

export function numbersButton(tables: () => NumberTable[]): HTMLButtonElement {
  const attributes = {
    type: "button",
    class: "button quiet small numbers",
    title: "The numbers in this picture",
    ...opens("sw-numbers"),
  };
  const button = make("button", attributes, "Numbers");
  button.addEventListener("click", () => {
    const panel = find(document, "#sw-numbers");
    find(panel, ".prose").replaceChildren(...tables().map(draw));
    reachWideContent(panel);
    panel.showPopover();
    panel.scrollTop = 0;
    find(panel, "button").focus();
  });
  return button;
}

/** Puts the button after a figure once it is drawn, if it has any numbers. */
export function offerNumbers(plot: HTMLElement): void {
  const offer = () => tablesOf(plot).length && plot.after(numbersButton(() => tablesOf(plot)));
  plot.addEventListener("painted", offer, { once: true });
}
