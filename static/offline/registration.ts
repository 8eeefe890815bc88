// The page's side of the service worker: has the course stored, says when it is, and offers new versions.
import { all, setText } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { siteRoot } from "../page/settings.ts";
import { store } from "../progress/current.ts";
import type { Answers } from "./service-worker.ts";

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

function ask<Question extends keyof Answers>(worker: ServiceWorker, question: Question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise<Awaited<ReturnType<Answers[Question]>>>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

function offerUpdate(waiting?: ServiceWorker): void {
  const take = () => (waiting?.state === "installed" ? ask(waiting, "take over") : location.reload());
  notify("A new version of this course is ready. Your progress carries over.", {
    action: ["Update", take],
    lasting: true,
  });
}

/** Whether the worker holds this page's version. If it does, the page says whether all of it is stored. */
async function adopt(worker: ServiceWorker): Promise<boolean> {
  if ((await ask(worker, "version?")) !== html.dataset.version) return false;
  if (worker.state === "installed") await ask(worker, "take over");
  enter((await ask(worker, "stored?")) ? "ready" : "failed");
  return true;
}

async function register(workers: ServiceWorkerContainer): Promise<void> {
  enter("storing");
  // Asking for the registration first keeps working when there is no network to register over.
  const existing = await workers.getRegistration(siteRoot);
  const own = existing?.scope === siteRoot.href ? existing : undefined;
  const registration = own ?? (await workers.register(new URL("service-worker.js", siteRoot)));
  const first = registration.active ?? registration.installing ?? registration.waiting;
  // A worker announces its version when any tab has it take over.
  new BroadcastChannel(registration.scope).onmessage = ({ data }) =>
    data === html.dataset.version || location.reload();
  const onWaiting = async (worker: ServiceWorker) => (await adopt(worker)) || offerUpdate(worker);
  const onActive = async (worker: ServiceWorker) => {
    if ((await adopt(worker)) || worker !== registration.active) return;
    // The old version's files have gone, so a tab that no worker was serving must follow.
    if (worker !== first) location.reload();
    else if (!registration.waiting && !registration.installing) offerUpdate();
  };
  const watch = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && registration.active) void onWaiting(worker);
      if (worker.state === "redundant" && !registration.active) enter("failed");
      if (worker.state === "activated") void onActive(worker);
    });
  registration.addEventListener("updatefound", () => watch(registration.installing));
  for (const worker of [registration.installing, registration.waiting]) watch(worker);
  if (registration.waiting && registration.active) void onWaiting(registration.waiting);
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  if (own) void check();
  if (registration.active) await onActive(registration.active);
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
