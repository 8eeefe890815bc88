// Which key presses mean the next slide or the one before. A clicker sends the arrows or the page keys.

const KEYS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const ASIDE = "dialog, [popover]";
/** An option's arrows have nothing left to do once the answer is right. */
const FIELD =
  "input:not([data-state='right'] .option input), textarea, select, [contenteditable], [tabindex='0']";
const PLAYER = "video, audio";

/** Where a key already means something, it leaves the slide where it is. */
function takenBy(key: string): string {
  if (key === " ") return `${ASIDE}, ${FIELD}, ${PLAYER}, input, button, summary`;
  if (key.startsWith("Arrow")) return `${ASIDE}, ${FIELD}, ${PLAYER}`;
  // A presenter is away from the keyboard, and has no other way out of an editor.
  return document.documentElement.hasAttribute("data-presenting") ? ASIDE : `${ASIDE}, ${FIELD}`;
}

/** 1 for onward, -1 for back, or 0. */
export function directionOf(event: KeyboardEvent): number {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return 0;
  if ((event.target as Element).closest(takenBy(event.key))) return 0;
  if (event.key === " ") return event.shiftKey ? -1 : 1;
  return event.shiftKey ? 0 : (KEYS[event.key] ?? 0);
}
