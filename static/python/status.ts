// Says what Python is doing: in the top bar, and beside anything that is waiting for it.
import { button, find, setText } from "../page/dom.ts";
import { python, type Ticket } from "./client.ts";
import { shareDownloaded } from "./launch.ts";

/** A wait shorter than this would only flicker. */
export const NOTICEABLE_MS = 350;
/** After this many such waits, even a chore may be stuck and is worth a Stop button. */
const CHORE_TICKS = 6;

export function describePython(): string {
  return {
    idle: "Python",
    loading: `Loading Python ${Math.floor(100 * shareDownloaded())}%`,
    starting: "Starting Python",
    ready: "Python ready",
    failed: "Python unavailable",
  }[python.phase];
}

export function mountPythonStatus(): void {
  const pill = find(document, "[data-python]");
  const restart = find(document, '[data-action="restart"]');
  const show = () => {
    pill.dataset.python = python.phase;
    pill.style.setProperty("--done", String(shareDownloaded()));
    setText(find(pill, "span"), describePython());
    setText(find(document, "[data-python-message]"), python.problem || `${describePython()}.`);
    setText(find(restart, "span"), python.phase === "failed" ? "Try again" : "Restart Python");
  };
  python.addEventListener("change", show);
  restart.addEventListener("click", () => python.restart());
  show();
}

/** Until the ticket is answered, `area` says why it is not yet, and offers Stop if other code is in the way. */
export function explainWait(
  area: HTMLElement,
  ticket: Ticket<unknown>,
  running: () => string,
  withStop = false,
): () => void {
  let ticks = 0;
  const offerStop = (text: string) => {
    if (area.firstChild?.textContent !== text)
      area.replaceChildren(
        text,
        button("Stop it", () => python.stopRunning()),
      );
  };
  const show = () => {
    if (python.phase !== "ready") setText(area, `${describePython()}…`);
    else if (!ticks) setText(area, "");
    else if (python.doingChore && ticks < CHORE_TICKS) setText(area, "Getting ready…");
    else if (!ticket.isRunning()) offerStop("Python is busy with other code. ");
    else if (withStop) offerStop(`${running()} `);
    else setText(area, running());
  };
  const timer = setInterval(() => {
    ticks++;
    show();
  }, NOTICEABLE_MS);
  python.addEventListener("change", show);
  show();
  return () => {
    clearInterval(timer);
    python.removeEventListener("change", show);
    setText(area, "");
  };
}
