// Stores one version of the whole site, and serves only that until the student takes the next.
// Assets are named by their hash and shared between versions, so an unchanged one is never fetched again.
//
// Taking a version drops the older pages, and the worker that is running serves the new ones from then on.
// The new worker starts once every tab has closed. `skipWaiting` is not used, because Chromium can stall for
// minutes if a request reaches the old worker as it stops.

/** `render/offline.py` puts this at the top of the file. */
declare const SITE: { version: string; pages: string[]; assets: string[] };

// The parts of a service worker's scope that are used here. The DOM's types do not have them.
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(name: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(name: "message", listener: (event: Lasting & MessageEvent) => void): void;
  addEventListener(
    name: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

const { scope } = self.registration;
// Courses on one origin share its caches, so each name holds the course's address.
const ASSETS = `slatework ${scope} assets`;
const PAGES = `slatework ${scope} pages `;
const OWN_PAGES = PAGES + SITE.version;
const AT_ONCE = 4;

const addresses = (paths: string[]) => new Set(paths.map((path) => new URL(path, scope).href));
const [pages, assets] = [addresses(SITE.pages), addresses(SITE.assets)];

async function fetchPage(address: string): Promise<Response> {
  // The query gets past a CDN's older copy. A page of any other version fails the whole installation.
  const response = await fetch(`${address}?version=${SITE.version}`, { cache: "reload" });
  const text = await response.text();
  if (!response.ok || (address.endsWith(".html") && !text.includes(`data-version="${SITE.version}"`))) {
    throw new Error(`${address} is not of this version`);
  }
  return new Response(text, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

const held = (cacheName: string, address: string) => caches.match(address, { cacheName, ignoreVary: true });

async function forMissing(name: string, wanted: Set<string>, get: (address: string) => Promise<unknown>) {
  const keys = (await caches.has(name)) ? await (await caches.open(name)).keys() : [];
  const present = new Set(keys.map(({ url }) => url));
  const missing = [...wanted].filter((address) => !present.has(address));
  const work = async () => {
    for (let address = missing.pop(); address; address = missing.pop()) await get(address);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

async function storeEverything(): Promise<void> {
  const shared = await caches.open(ASSETS);
  await forMissing(ASSETS, assets, (address) => shared.add(address));
  // Any stored page may be served, so none is stored until all have come.
  const fetched = new Map<string, Response>();
  await forMissing(OWN_PAGES, pages, async (address) => fetched.set(address, await fetchPage(address)));
  const own = await caches.open(OWN_PAGES);
  await Promise.all([...fetched].map(([address, page]) => own.put(address, page)));
}

/** The caches that hold pages, oldest first. */
const versions = async () => (await caches.keys()).filter((name) => name.startsWith(PAGES));

async function dropOlderPages(): Promise<void> {
  const names = await versions();
  for (const name of names.slice(0, Math.max(0, names.indexOf(OWN_PAGES)))) await caches.delete(name);
}

async function dropOtherVersions(): Promise<void> {
  await dropOlderPages();
  // What is not this version's may be the next one's.
  if (self.registration.installing ?? self.registration.waiting) return;
  for (const name of await versions()) if (name !== OWN_PAGES) await caches.delete(name);
  const cache = await caches.open(ASSETS);
  for (const request of await cache.keys()) if (!assets.has(request.url)) await cache.delete(request);
}

self.addEventListener("install", (event) => event.waitUntil(storeEverything()));
self.addEventListener("activate", (event) =>
  event.waitUntil(dropOtherVersions().then(() => self.clients.claim())),
);

const ANSWERS = {
  "version?": async () => SITE.version,
  // It first makes sure, since a browser may evict part of a cache.
  "stored?": () =>
    storeEverything().then(
      () => true,
      () => false,
    ),
  "take over": async () => {
    await dropOlderPages();
    new BroadcastChannel(scope).postMessage(SITE.version);
  },
};
export type Answers = typeof ANSWERS;

self.addEventListener("message", (event) => {
  const answer = async () => event.ports[0]?.postMessage(await ANSWERS[event.data as keyof Answers]());
  event.waitUntil(answer());
});

/** The machine code that the first visit compiled is kept with the browser's own copy, not with ours. */
async function fromBrowserCache(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "only-if-cached", mode: "same-origin" });
  if (!response.ok) throw new Error(`${address} is not in the browser's cache`);
  return response;
}

async function storedPage(address: string): Promise<Response | undefined> {
  for (const name of await versions()) {
    const page = await held(name, address);
    if (page) return page;
    if (await held(name, `${address}/index.html`)) return Response.redirect(`${address}/`);
  }
}

function storedAsset(address: string): Promise<Response | undefined> {
  const ours = () => held(ASSETS, address);
  return address.endsWith(".wasm") ? fromBrowserCache(address).catch(ours) : ours();
}

// A later version's files are not in this worker's lists, so requests are told apart by their form.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  if (request.method !== "GET" || address.endsWith(".zip")) return;
  const answer = (find: typeof storedPage) =>
    event.respondWith(
      find(address)
        .catch(() => undefined)
        .then((stored) => stored ?? fetch(request)),
    );
  if (address.startsWith(`${scope}assets/`)) answer(storedAsset);
  else if (request.mode === "navigate" || pages.has(address)) answer(storedPage);
});
