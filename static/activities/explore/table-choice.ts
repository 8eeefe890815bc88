// What the student decides about a table, and what Python says of it. Its side is `kernel/tables/`.

/** Stored with the student's progress. Whatever is absent is left to the reader. */
export interface Choice {
  sample?: string;
  /** The key of the student's own file, which lasts as long as the page. */
  own?: string;
  sheet?: string;
  encoding?: string;
  separator?: string;
  /** The lines on which the table starts and ends. */
  start?: number;
  end?: number;
  header?: boolean;
  /** The decimal mark of numbers that can be read both ways. */
  mark?: string;
  /** The columns to analyse, and the single ticks made since. */
  columns?: string[];
  ticks?: Record<string, boolean>;
  /** Whether to use a row, by its line. */
  rows?: Record<string, boolean>;
  label?: string | null;
  row_names?: string | null;
}

/** The part of the table on show. Without a line, it is the first rows and those left out. */
export interface Viewport {
  line: number | null;
  column: number;
}

export interface PreviewColumn {
  name: string;
  role: string;
  /** Null if it cannot be analysed. */
  ticked: boolean | null;
}

export type PreviewRow =
  /** Rows that are not on show, and the line from which to show them. */
  | { hidden: number; line: number }
  /** `why` it is left out. A line that is no row of the table has one cell, and `ticked` is null. */
  | { line: number; cells: string[]; why: string; ticked: boolean | null; gaps: number[] };

export interface Preview {
  window: Viewport;
  /** The first column and the name of each page of columns. */
  pages: [number, string][];
  columns: PreviewColumn[];
  rows: PreviewRow[];
}

export interface Report {
  source?: string;
  /** Why there are no results. It is empty if that needs no saying. */
  problem?: string;
  question?: { text: string; answers: [label: string, change: Choice][] };
  summary?: string;
  notes?: string[];
  /** The choices in force, and the options of those that are menus. */
  settings?: Choice;
  menus?: Record<string, [value: string, label: string][]>;
  usable?: string[];
  preview?: Preview;
}

const RENAME_COLUMNS = ["encoding", "separator", "start", "header"];

/** A change also ends the earlier choices that it makes meaningless. */
export function amended(choice: Choice, change: Choice): Choice {
  if ("sheet" in change) return { sample: choice.sample, own: choice.own, ...change };
  const { columns, ticks, label, row_names, ...reading } = choice;
  const kept = RENAME_COLUMNS.some((key) => key in change) ? reading : choice;
  const result = { ...kept, ...change };
  if (change.rows) result.rows = { ...choice.rows, ...change.rows };
  if (change.ticks) result.ticks = { ...ticks, ...change.ticks };
  if (change.columns) delete result.ticks;
  return result;
}

/** The student's own word comes first, since the report may be older than it. */
export function isTicked({ ticks = {}, columns }: Choice, { name, ticked }: PreviewColumn): boolean {
  if (ticked === null) return false;
  return Object.hasOwn(ticks, name) ? Boolean(ticks[name]) : (columns?.includes(name) ?? ticked);
}
