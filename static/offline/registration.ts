// The page's side of the service worker: has the course stored, says when it is, and offers new versions.
import { all, setText } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { siteRoot } from "../page/settings.ts";
import { store } from "../progress/current.ts";

const STATES = {
  storing: "Storing the course in this browser, so that it works with no network…",
  ready: "The whole course is stored in this browser, Python included, and works with no network.",
  failed:
    "The course could not be stored in this browser, so it needs a connection. It will try again next time.",
};
const html = document.documentElement;

function enter(state: keyof typeof STATES): void {
  html.dataset.offline = state;
  for (const line of all(document, "[data-offline-status]")) setText(line, STATES[state]);
  if (state !== "ready" || store.get("setting", "told-offline")) return;
  store.put("setting", "told-offline", true);
  // It is not worth taking the place of an Undo.
  if (!document.querySelector("[data-notices] button")) notify("The course now works offline.");
}

function offerUpdate(waiting?: ServiceWorker | null): void {
  const take = () => (waiting?.state === "installed" ? waiting.postMessage("take over") : location.reload());
  notify("A new version of this course is ready. Your progress carries over.", {
    action: ["Update", take],
    lasting: true,
  });
}

function ask(worker: ServiceWorker): Promise<{ version: string; stored: boolean }> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("stored?", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

async function register(workers: ServiceWorkerContainer): Promise<void> {
  enter("storing");
  // Asking for the registration first keeps working when there is no network to register over.
  const existing = await workers.getRegistration(siteRoot);
  const own = existing?.scope === siteRoot.href ? existing : undefined;
  const registration = own ?? (await workers.register(new URL("service-worker.js", siteRoot)));
  const first = registration.active ?? registration.installing ?? registration.waiting;
  const watch = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && registration.active) offerUpdate(worker);
      if (worker.state === "redundant" && !registration.active) enter("failed");
      if (worker.state === "activated") void confirm(worker, worker !== first);
    });
  const confirm = async (worker: ServiceWorker, replaced: boolean) => {
    const { version, stored } = await ask(worker);
    if (version === html.dataset.version) enter(stored ? "ready" : "failed");
    // The old version's files have gone, so a tab that is still on it must follow.
    else if (replaced) location.reload();
    else if (!registration.waiting && !registration.installing) offerUpdate();
  };
  registration.addEventListener("updatefound", () => watch(registration.installing));
  for (const worker of [registration.installing, registration.waiting]) watch(worker);
  if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  if (own) void check();
  if (registration.active) await confirm(registration.active, false);
}

/** The first download waits for `quiet`, so that it never slows the visit that it is for. */
export function storeForOffline(quiet: Promise<unknown>): void {
  addEventListener("siteupdated", () => offerUpdate());
  const start = async () => {
    if (!navigator.serviceWorker) return;
    if (!navigator.serviceWorker.controller) await quiet;
    await register(navigator.serviceWorker);
  };
  start().catch(() => enter("failed"));
}
