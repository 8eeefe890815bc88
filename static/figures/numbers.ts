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
interface Trace {
  type: string;
  name?: string;
  mode?: string;
  fill?: string;
  hoverinfo?: string;
  text?: string | Values;
  x?: Values;
  y?: Values;
  z?: Values;
  labels?: Values;
  values?: Values;
}
/** Plotly's own copy of a figure, in which packed arrays are unpacked and defaults filled in. */
interface Drawn {
  _fullData?: Trace[];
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

const nameOf = (trace: Trace) => plain(trace.name).replace(/^trace \d+$/, "");
const isLabel = (trace: Trace) => trace.mode === "text" && !nameOf(trace);

/** A filled shape or some straight strokes, which has no name and shows nothing on hover. */
function isGuide(trace: Trace): boolean {
  if (nameOf(trace) || trace.hoverinfo !== "skip") return false;
  const strokes = Array.from(trace.x ?? []).every((x, place) => place % 3 < 2 || !written(x));
  return trace.fill === "toself" || (trace.mode === "lines" && strokes);
}

function kindOf({ type, mode }: Trace): string {
  if (mode) return mode.includes("markers") ? "Points" : "Line";
  return { bar: "Bars", heatmap: "Grid" }[type] ?? "Values";
}

function tableOf(trace: Trace, caption: string, names: Record<string, string | undefined>): NumberTable {
  if (typeof trace.z?.[0] === "object") {
    const rows = Array.from(trace.z, (row) => Array.from(row as Values));
    return { caption, header: (rows[0] ?? []).map((_, column) => String(column)), rows };
  }
  const fields = (["text", "x", "y", "z", "labels", "values"] as const).filter(
    (field) => typeof trace[field] === "object" && trace[field].length,
  );
  const length = Math.max(0, ...fields.map((field) => trace[field]?.length ?? 0));
  const rows = Array.from({ length }, (_, row) => fields.map((field) => trace[field]?.[row]));
  return { caption, header: fields.map((field) => plain(names[field]) || field), rows };
}

export function tablesOf(plot: HTMLElement): NumberTable[] {
  const { _fullData: traces = [], layout } = plot as Drawn;
  if (layout?.meta?.numbers) {
    const columns = Object.values(layout.meta.numbers);
    const rows = Array.from(columns[0] ?? [], (_, row) => columns.map((column) => column[row]));
    return [{ caption: "The data", header: Object.keys(layout.meta.numbers), rows }];
  }
  const names = { text: "Label", x: layout?.xaxis?.title?.text, y: layout?.yaxis?.title?.text };
  const data = traces.filter((trace) => !isGuide(trace) && !isLabel(trace));
  const tables = data.map((trace) => {
    const alike = data.filter((other) => !nameOf(other) && kindOf(other) === kindOf(trace));
    const number = alike.length > 1 ? ` ${alike.indexOf(trace) + 1}` : "";
    return tableOf(trace, nameOf(trace) || kindOf(trace) + number, names);
  });
  const labels = [
    ...(layout?.annotations ?? []).map(({ text, x, y }) => [text || "arrow tip", x, y]),
    ...traces
      .filter(isLabel)
      .flatMap(({ text, x = [], y }) =>
        Array.from(x, (at, row) => [typeof text === "string" ? text : text?.[row], at, y?.[row]]),
      ),
  ];
  return [...tables, { caption: "Labels", header: ["Label", "x", "y"], rows: labels }];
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
