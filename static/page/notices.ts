// Short messages at the foot of the window.
import { button, find, make } from "./dom.ts";

const SHOWN_MS = 10_000;

interface Options {
  action?: [label: string, run: () => void];
  /** A lasting notice stays until it is dismissed, and is shown once however often it is raised. */
  lasting?: boolean;
}

export function notify(text: string, { action, lasting }: Options = {}): void {
  const area = find(document, "[data-notices]");
  for (const old of [...area.children]) {
    if (lasting && old.firstChild?.textContent === text) return;
    if (!old.hasAttribute("data-lasting")) old.remove();
  }
  const notice = make("div", lasting ? { "data-lasting": "" } : {}, make("span", {}, text));
  if (action) notice.append(button(...action));
  if (lasting) notice.append(button("Dismiss", () => {}));
  else setTimeout(() => notice.remove(), action ? SHOWN_MS : SHOWN_MS / 2);
  notice.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && notice.remove());
  area.append(notice);
}
