// Reads tables off the traces of a figure whose author gave none, under the names that its axes show.
import type { Column, NumberTable } from "./numbers.ts";

type Values = ArrayLike<unknown>;
type Dimension = "x" | "y" | "z";

interface Titled {
  title?: { text?: string };
}
interface Axis extends Titled {
  visible?: boolean;
  showticklabels?: boolean;
  matches?: string;
  tickvals?: Values;
  ticktext?: Values;
}
export interface Trace {
  type: string;
  visible?: boolean | "legendonly";
  name?: string;
  mode?: string;
  fill?: string;
  hoverinfo?: string;
  orientation?: string;
  transpose?: boolean;
  scene?: string;
  marker?: { color?: unknown; colorbar?: Titled; coloraxis?: string };
  [attribute: string]: unknown;
}
/** The layout as its author gave it. Plotly's own copy has stand-ins for the titles that are missing. */
export type Layout = Record<string, unknown>;

const KINDS: Record<string, string> = { bar: "Bars", heatmap: "Grid", contour: "Grid", surface: "Heights" };
/** The attributes that hold data and have no axis to name them. */
const UNPLACED = { labels: "Label", values: "Value", value: "Value", u: "u", v: "v", w: "w" };

const listed = (value: unknown): Values | undefined =>
  typeof value === "object" && (value as Values | null)?.length ? (value as Values) : undefined;
const nameOf = ({ name = "" }: Trace): string => name.replace(/^trace \d+$/, "");

/** A filled shape, some straight strokes or a label, which has no name and shows nothing on hover. */
function isGuide(trace: Trace): boolean {
  if (nameOf(trace) || trace.hoverinfo !== "skip") return false;
  if (trace.fill === "toself" || trace.mode === "text") return true;
  const isGap = (x: unknown) => x == null || Number.isNaN(x);
  return (
    trace.mode === "lines" && Array.from(listed(trace.x) ?? [], isGap).every((gap, at) => gap || at % 3 < 2)
  );
}

function axisOf(trace: Trace, dimension: Dimension, layout: Layout): Axis {
  if (trace.scene) return (layout[trace.scene] as Record<string, Axis>)?.[`${dimension}axis`] ?? {};
  const byId = (id = "") => (layout[id.replace(/^[xy]/, "$&axis")] ?? {}) as Axis;
  const own = byId(trace[`${dimension}axis`] as string);
  // Subplots that share an axis label only one copy of it.
  return own.matches ? { ...own, showticklabels: true, ...byId(own.matches) } : own;
}

/** Places along an axis that shows no scale say only where something is drawn. */
const hasScale = ({ visible, showticklabels }: Axis): boolean =>
  visible !== false && showticklabels !== false;

/** The trace's places along an axis, or their names where the axis has a name for every one. */
function placesOn(trace: Trace, dimension: Dimension, { tickvals, ticktext }: Axis, length: number): Values {
  const [start, step] = [trace[`${dimension}0`] ?? 0, trace[`d${dimension}`] ?? 1].map(Number) as [
    number,
    number,
  ];
  const places = listed(trace[dimension]) ?? Array.from({ length }, (_, at) => start + at * step);
  if (!tickvals || !ticktext) return places;
  const names = new Map(Array.from(tickvals, (value, at) => [value, ticktext[at]]));
  const named = Array.from(places, (place) => names.get(place));
  return named.includes(undefined) ? places : named;
}

function gridColumns(trace: Trace, layout: Layout): Column[] {
  const grid = Array.from(trace.z as ArrayLike<Values>);
  const turned = Array.from(grid[0] ?? [], (_, column) => grid.map((row) => row[column]));
  const columns = trace.transpose ? grid : turned;
  const edge = (dimension: Dimension, length: number, fallback: string): Column => {
    const axis = axisOf(trace, dimension, layout);
    const places = placesOn(trace, dimension, axis, length);
    // One place more than there are cells marks their borders.
    const usable = hasScale(axis) && places.length === length;
    return [axis.title?.text || fallback, usable ? places : Array.from({ length }, (_, at) => at)];
  };
  const [, heads] = edge("x", columns.length, "");
  const cells = columns.map((values, at): Column => [heads[at], values]);
  return [edge("y", columns[0]?.length ?? 0, "Row"), ...cells];
}

function placedColumns(trace: Trace, layout: Layout): Column[] {
  const length = (listed(trace.x) ?? listed(trace.y))?.length ?? 0;
  const lying = trace.orientation === "h";
  const order: Dimension[] = lying ? ["y", "x"] : ["x", "y", "z"];
  // The length of a bar, or a value that is counted or summed up, is data even with no scale beside it.
  const measured = trace.mode || trace.scene ? undefined : order[1];
  return order.flatMap((dimension): Column[] => {
    const axis = axisOf(trace, dimension, layout);
    const given =
      listed(trace[dimension]) || (`d${dimension}` in trace && trace.type.match(/^(bar|scatter)$/));
    if (!given || !(hasScale(axis) || dimension === measured)) return [];
    return [[axis.title?.text || dimension, placesOn(trace, dimension, axis, length)]];
  });
}

function columnsOf(trace: Trace, layout: Layout): Column[] {
  if (trace.type === "image") return [];
  if (listed(listed(trace.z)?.[0])) return gridColumns(trace, layout);
  const present = (name: string | undefined, values: unknown): Column[] =>
    name && listed(values) ? [[name, values as Values]] : [];
  const data = [
    ...placedColumns(trace, layout),
    ...Object.entries(UNPLACED).flatMap(([attribute, name]) => present(name, trace[attribute])),
  ];
  if (!data.length) return [];
  const { color, colorbar, coloraxis = "" } = trace.marker ?? {};
  const colourTitle = ((layout[coloraxis] as { colorbar?: Titled })?.colorbar ?? colorbar)?.title?.text;
  // Plotly fills in a stand-in for a missing title.
  const colours = colourTitle?.startsWith("Click to enter") ? [] : present(colourTitle, color);
  return [...present("Label", listed(trace.hovertext) ?? trace.text), ...data, ...colours];
}

function kindOf({ type, mode }: Trace): string {
  if (mode) return mode.includes("lines") && !mode.includes("markers") ? "Line" : "Points";
  return KINDS[type] ?? "Values";
}

export function traceTables(traces: Trace[], layout: Layout): NumberTable[] {
  const found = traces
    .filter((trace) => trace.visible !== false && !isGuide(trace))
    .map((trace) => ({ name: nameOf(trace), kind: kindOf(trace), columns: columnsOf(trace, layout) }))
    .filter(({ columns }) => columns.length);
  const legend = (layout.legend as Titled | undefined)?.title?.text;
  return found.map((table) => {
    const { name, kind, columns } = table;
    if (name) return { caption: legend ? `${legend}: ${name}` : name, columns };
    const alike = found.filter((other) => !other.name && other.kind === kind);
    return { caption: alike.length > 1 ? `${kind} ${alike.indexOf(table) + 1}` : kind, columns };
  });
}
