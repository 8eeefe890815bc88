// Short messages at the top of the window.
import { all, button, make } from "./dom.ts";

const SHOWN_MS = 10_000;

export type Action = [label: string, run: () => unknown];

interface Options {
  action?: Action;
  alternative?: Action;
  /** A lasting notice stays until it is dismissed, and is shown once however often it is raised. */
  lasting?: boolean;
  /** It takes the place of a lasting notice on the same topic. */
  topic?: string;
}

const area = () => document.getElementById("sw-notices") as HTMLElement;

/** Removes all but the lasting ones. */
export function dismissNotices(): void {
  for (const notice of all(area(), ":scope > :not([data-lasting])")) notice.remove();
}

export function notify(text: string, { action, alternative, lasting, topic = text }: Options = {}): void {
  const old = all(area(), "[data-lasting]").find(({ dataset }) => dataset.lasting === topic);
  if (old?.firstChild?.textContent === text) return;
  old?.remove();
  dismissNotices();
  const notice = make("div", lasting ? { "data-lasting": topic } : {}, make("span", {}, text));
  for (const each of [action, alternative]) if (each) notice.append(button(...each));
  if (lasting) notice.append(button("Dismiss", () => {}));
  else setTimeout(() => notice.remove(), action ? SHOWN_MS : SHOWN_MS / 2);
  // Before the action runs, so that it can raise the same notice again.
  const close = ({ target }: Event) => target instanceof HTMLButtonElement && notice.remove();
  notice.addEventListener("click", close, { capture: true });
  area().append(notice);
}
