// A figure's numbers as tables, for those who cannot see it or want the values.
import { find, make } from "../page/dom.ts";
import { brief } from "../page/format.ts";
import { reachWideContent } from "../page/scrolling.ts";

export interface NumberTable {
  caption: string;
  header: string[];
  rows: unknown[][];
}

type Values = ArrayLike<unknown>;
interface Axis {
  title?: { text?: string };
}
/** Plotly's own copy of a figure, in which packed arrays are unpacked and defaults filled in. */
interface Drawn {
  _fullData?: {
    type: string;
    name?: string;
    x?: Values;
    y?: Values;
    z?: Values;
    labels?: Values;
    values?: Values;
  }[];
  layout?: {
    meta?: { numbers?: Record<string, unknown[]> };
    xaxis?: Axis;
    yaxis?: Axis;
    annotations?: { text?: string; x?: unknown; y?: unknown }[];
  };
}

const MOST_ROWS = 2000;

const plain = (text = ""): string => new DOMParser().parseFromString(text, "text/html").body.textContent;
const written = (value: unknown): string =>
  typeof value === "number" ? (Number.isNaN(value) ? "" : brief(value)) : plain(String(value ?? ""));

export function tablesOf(plot: HTMLElement): NumberTable[] {
  const { _fullData: traces = [], layout } = plot as Drawn;
  if (layout?.meta?.numbers) {
    const columns = Object.values(layout.meta.numbers);
    const rows = Array.from(columns[0] ?? [], (_, row) => columns.map((column) => column[row]));
    return [{ caption: "The data", header: Object.keys(layout.meta.numbers), rows }];
  }
  const names: Record<string, string | undefined> = {
    x: layout?.xaxis?.title?.text,
    y: layout?.yaxis?.title?.text,
  };
  const tables = traces.map((trace, place): NumberTable => {
    const caption = plain(trace.name).replace(/^trace \d+$/, "") || `Series ${place + 1}`;
    if (typeof trace.z?.[0] === "object") {
      const rows = Array.from(trace.z, (row) => Array.from(row as Values));
      return { caption, header: (rows[0] ?? []).map((_, column) => String(column)), rows };
    }
    const fields = (["x", "y", "z", "labels", "values"] as const).filter((field) => trace[field]?.length);
    const length = Math.max(0, ...fields.map((field) => trace[field]?.length ?? 0));
    const rows = Array.from({ length }, (_, row) => fields.map((field) => trace[field]?.[row]));
    return { caption, header: fields.map((field) => plain(names[field]) || field), rows };
  });
  const labels = (layout?.annotations ?? []).map(({ text, x, y }) => [text || "arrow tip", x, y]);
  return [{ caption: "Labels", header: ["Text", "x", "y"], rows: labels }, ...tables];
}

function draw({ caption, header, rows }: NumberTable): HTMLElement[] {
  const filled = rows.map((row) => row.map(written)).filter((row) => row.some(Boolean));
  if (!filled.length) return [];
  const cut = filled.length > MOST_ROWS ? `: the first ${MOST_ROWS} of ${filled.length} rows` : "";
  const head = make("tr", {}, ...header.map((name) => make("th", { scope: "col" }, name)));
  const body = filled
    .slice(0, MOST_ROWS)
    .map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  return [
    make("div", { class: "scrolls" }, make("table", {}, make("caption", {}, caption + cut), head, ...body)),
  ];
}

export function numbersButton(tables: () => NumberTable[]): HTMLButtonElement {
  const attributes = {
    type: "button",
    class: "button quiet small numbers",
    title: "The numbers in this picture",
  };
  const button = make("button", attributes, "Numbers");
  button.addEventListener("click", () => {
    const panel = find(document, "#sw-numbers");
    find(panel, ".prose").replaceChildren(...tables().flatMap(draw));
    reachWideContent(panel);
    panel.showPopover();
    find(panel, "button").focus();
  });
  return button;
}
