// Short messages at the top of the window.
import { all, button, make } from "./dom.ts";

const SHOWN_MS = 10_000;

interface Options {
  action?: [label: string, run: () => void];
  /** A lasting notice stays until it is dismissed, and is shown once however often it is raised. */
  lasting?: boolean;
}

const area = () => document.getElementById("sw-notices") as HTMLElement;

/** Removes all but the lasting ones. */
export function dismissNotices(): void {
  for (const notice of all(area(), ":scope > :not([data-lasting])")) notice.remove();
}

export function notify(text: string, { action, lasting }: Options = {}): void {
  if (lasting && [...area().children].some((old) => old.firstChild?.textContent === text)) return;
  dismissNotices();
  const notice = make("div", lasting ? { "data-lasting": "" } : {}, make("span", {}, text));
  if (action) notice.append(button(...action));
  if (lasting) notice.append(button("Dismiss", () => {}));
  else setTimeout(() => notice.remove(), action ? SHOWN_MS : SHOWN_MS / 2);
  notice.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && notice.remove());
  area().append(notice);
}
