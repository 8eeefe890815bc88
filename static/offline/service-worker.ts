// Serves the stored version of the site, and answers the page's questions about it.
// This script is the same in every version of a course, so publishing never swaps the worker. A swap can
// stall in Chromium, and Firefox loses its offline copy if it quits while one is pending.
import { cacheNames, held } from "./shelf.ts";
import { audit, ensure, newest, scope, storedAsset, storedPage, take } from "./versions.ts";

// The parts of a service worker's scope that are used here. The DOM's types do not have them.
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: "install", listener: () => void): void;
  addEventListener(name: "message", listener: (event: Lasting & MessageEvent) => void): void;
  addEventListener(
    name: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

self.addEventListener("install", () => void self.skipWaiting());

const ANSWERS = { audit, ensure, newest, take };
export type Answers = typeof ANSWERS;

self.addEventListener("message", (event) => {
  const answer = ANSWERS[event.data as keyof Answers]().catch(() => undefined);
  // After a first visit or a forced reload, the tab that asks has no worker yet.
  const claimed = self.clients.claim().catch(() => {});
  event.waitUntil(Promise.all([answer, claimed]).then(([value]) => event.ports[0]?.postMessage(value)));
});

/** The machine code that the first visit compiled is kept with the browser's own copy, not with ours. */
async function fromBrowserCache(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "only-if-cached", mode: "same-origin" });
  if (!response.ok) throw new Error(`${address} is not in the browser's cache`);
  return response;
}

/** A player asks for a film a piece at a time, and cannot seek if it is sent the whole. */
async function piece(address: string, range: string): Promise<Response | undefined> {
  // Unchecked, since that would read the whole film for every piece.
  const whole = await (await held(cacheNames(scope).ASSETS, address))?.blob();
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range) ?? [];
  if (!whole || !from || Number(from) >= whole.size) return undefined;
  const part = whole.slice(Number(from), to ? Number(to) + 1 : undefined, whole.type);
  const headers = { "content-range": `bytes ${from}-${Number(from) + part.size - 1}/${whole.size}` };
  return new Response(part, { status: 206, headers });
}

function asset(address: string, { headers }: Request): Promise<Response | undefined> {
  const range = headers.get("range");
  if (range) return piece(address, range);
  const ours = () => storedAsset(address);
  return address.endsWith(".wasm") ? fromBrowserCache(address).catch(ours) : ours();
}

async function page(address: string): Promise<Response | undefined> {
  const found = await storedPage(address);
  return found ?? ((await storedPage(`${address}/index.html`)) && Response.redirect(`${address}/`));
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  if (request.method !== "GET") return;
  const answer = (find: typeof asset) =>
    event.respondWith(
      find(address, request)
        .catch(() => undefined)
        .then((stored) => stored ?? fetch(request)),
    );
  if (address.startsWith(`${scope}assets/`)) answer(asset);
  else if (request.mode === "navigate" || address === `${scope}manifest.json`) answer(page);
});
