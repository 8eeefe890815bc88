// Shows a mark on an option, card or blank. The style sheet adds a tick or a cross to the colour.
import type { Mark } from "../progress/log.ts";

export function showMark(element: HTMLElement, mark: Mark | undefined): void {
  if (mark) element.dataset.result = mark.status;
  else delete element.dataset.result;
}

/** Opens or closes the author's note under an option or card. */
export function showNote(element: HTMLElement, visible: boolean): void {
  const note = element.querySelector<HTMLElement>("[data-note]");
  if (note) note.hidden = !visible || !note.hasChildNodes();
}

export interface KernelMark extends Omit<Mark, "mistake"> {
  mistake?: number | null;
}

/** The kernel counts mistakes by their place; the log names them by key, which survives reordering. */
export function fromKernel({ status, message, mistake }: KernelMark, activity: HTMLElement): Mark {
  const known = activity.querySelectorAll<HTMLElement>("[data-mistake]")[mistake ?? -1];
  return { status, message, mistake: known?.dataset.mistake };
}
