// What every control of an `explore` is to the activity. The kernel's side is `kernel/controls.py`.

export interface Spec<Value = unknown> {
  type: string;
  name: string;
  label: string;
  value: Value;
}

export interface Wiring<Value> {
  /** The activity's element. */
  root: HTMLElement;
  /** `settled` is false in the middle of a drag. */
  set(value: Value, settled: boolean): void;
}

export interface Control<Value = unknown> {
  element: HTMLElement;
  show(value: Value): void;
  /** Called with each of the activity's figures whenever it has been drawn. */
  onFigure?(figure: HTMLElement, place: number): void;
  /** What to send to Python, if that is more than the stored value. */
  sent?(value: Value): unknown;
  /** What Python says about the value. */
  report?(report: unknown): void;
}
