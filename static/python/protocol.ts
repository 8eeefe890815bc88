// What the page and the kernel say to each other. The kernel's side is `kernel/requests.py`.

export interface Request {
  op: string;
  setup: string[];
  [argument: string]: unknown;
}

export interface PythonError {
  type: string;
  message: string;
  advice: string;
  frames: { source: string; line: number; text: string }[];
}

export type Reply<Result> = { result: Result; error?: undefined } | { error: PythonError };

export type OutputKind = "out" | "err" | "value" | "figure" | "notice" | "loading";
export type Output = [kind: OutputKind, text: string];

export interface PackedArray {
  name: string;
  shape: number[];
  dtype: string;
  /** Its top left corner, row after row: 64-bit floats in base64, or else texts. */
  columns: number;
  values: string | string[];
}

export interface RunResult {
  error: PythonError | null;
  arrays: PackedArray[];
}
