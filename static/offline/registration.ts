// The page's side of the service worker: has the course stored, says when it is, and offers new versions.
import { all, setText } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { siteRoot } from "../page/settings.ts";
import { store } from "../progress/current.ts";
import { watchDownloads } from "./downloads.ts";
import type { Answers } from "./service-worker.ts";

const STATES = {
  storing: "Storing the course in this browser, so that it works with no network…",
  ready: "The whole course is stored in this browser, Python included, and works with no network.",
  failed:
    "The course could not be stored in this browser, so it needs a connection. It will try again next time.",
};
// A browser stops a worker that hears nothing for half a minute, even in the middle of a download.
const ASK_AGAIN_MS = 20_000;
const html = document.documentElement;
let registration: ServiceWorkerRegistration | undefined;
let offered: string | undefined;
let otherTabs: BroadcastChannel | undefined;

function enter(state: keyof typeof STATES): void {
  html.dataset.offline = state;
  for (const line of all(document, "[data-offline-status]")) setText(line, STATES[state]);
  if (state !== "ready" || store.get("setting", "told-offline")) return;
  store.put("setting", "told-offline", true);
  // It is not worth taking the place of an Undo.
  if (!document.querySelector("[data-notices] button")) notify("The course now works offline.");
}

/** The worker's answer, or nothing if it failed or there is no worker. */
function ask<Question extends keyof Answers>(question: Question) {
  return new Promise<Awaited<ReturnType<Answers[Question]>> | undefined>((resolve) => {
    if (!registration?.active) return resolve(undefined);
    const send = () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        clearInterval(timer);
        resolve(data);
      };
      registration?.active?.postMessage(question, [port2]);
    };
    const timer = setInterval(send, ASK_AGAIN_MS);
    send();
  });
}

async function takeNewest(): Promise<void> {
  const version = await ask("take");
  if (version) otherTabs?.postMessage(version);
}

function offerUpdate(): void {
  notify("A new version of this course is ready. Your progress carries over.", {
    action: ["Update", () => takeNewest().then(() => location.reload())],
    lasting: true,
  });
}

const report = async (question: "ensure" | "audit") => enter((await ask(question)) ? "ready" : "failed");

async function check(): Promise<void> {
  await report("ensure");
  const newest = await ask("newest");
  if (newest && html.dataset.offline === "failed") await report("ensure");
  // A forced reload can show the newest version before it is taken. The next page must not go back.
  if (newest === html.dataset.version) await takeNewest();
  else if (newest && newest !== offered) offerUpdate();
  offered = newest ?? offered;
}

function activated({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  return new Promise((resolve, reject) => {
    const worker = installing ?? waiting;
    if (active) resolve();
    worker?.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject();
    });
  });
}

async function register(workers: ServiceWorkerContainer): Promise<void> {
  enter("storing");
  // Asking for the registration first keeps working when there is no network to register over.
  const existing = await workers.getRegistration(siteRoot);
  const own = existing?.scope === siteRoot.href ? existing : undefined;
  registration = own ?? (await workers.register(new URL("service-worker.js", siteRoot)));
  await activated(registration);
  otherTabs = new BroadcastChannel(siteRoot.href);
  otherTabs.onmessage = ({ data }) => data === html.dataset.version || location.reload();
  document.addEventListener("visibilitychange", () => document.hidden || check());
  await check();
}

/** The first download, and the audit on later visits, wait for `quiet` so as never to slow the page. */
export function storeForOffline(quiet: Promise<unknown>): void {
  addEventListener("siteupdated", offerUpdate);
  watchDownloads();
  const start = async () => {
    if (!navigator.serviceWorker) return;
    const returning = navigator.serviceWorker.controller;
    if (!returning) await quiet;
    await register(navigator.serviceWorker);
    if (returning) await quiet.then(() => report("audit"));
  };
  start().catch(() => enter("failed"));
}
