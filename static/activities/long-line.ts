import { find } from "../page/dom.ts";

/** A field cannot wrap, so `code.css` repeats the code under it once it is too long to be seen whole. */
export function echoLongLine(line: HTMLElement): void {
  const field = find(line, ".field");
  const { value } = find<HTMLInputElement>(field, "input");
  field.dataset.code = value;
  field.style.setProperty("--characters", String(value.length));
}
