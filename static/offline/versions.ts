// The stored versions of the site. The oldest is the one in use, so taking a newer one drops those before it.
// Assets are named by their hash and shared between versions, so an unchanged one is never fetched again.

/** What `render/offline.py` publishes in `offline.json`. */
interface Contents {
  version: string;
  pages: string[];
  assets: string[];
}

export const scope = new URL(".", location.href).href;
// Courses on one origin share its caches, so each name holds the course's address.
const ASSETS = `slatework ${scope} assets`;
const PAGES = `slatework ${scope} pages `;
// A version's own copy of this is stored after all its pages, and marks it as whole.
const CONTENTS = `${scope}offline.json`;
const AT_ONCE = 4;

const addresses = (paths: string[]) => paths.map((path) => new URL(path, scope).href);
const held = (cacheName: string, address: string) => caches.match(address, { cacheName, ignoreVary: true });
const pageCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PAGES));

/** The whole ones, oldest first. */
async function versions(): Promise<Contents[]> {
  const marks = await Promise.all((await pageCaches()).map((name) => held(name, CONTENTS)));
  return Promise.all(marks.flatMap((mark) => (mark ? [mark.json()] : [])));
}

export const storedAsset = (address: string) => held(ASSETS, address);

export async function storedPage(address: string): Promise<Response | undefined> {
  const [inUse] = await versions();
  return inUse && held(PAGES + inUse.version, address);
}

async function fetchPage(address: string, version: string): Promise<Response> {
  // The query gets past a CDN's older copy. A page of any other version fails the whole download.
  const response = await fetch(`${address}?version=${version}`, { cache: "reload" });
  const text = await response.text();
  if (!response.ok || (address.endsWith(".html") && !text.includes(`data-version="${version}"`))) {
    throw new Error(`${address} is not of this version`);
  }
  return new Response(text, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

async function fetchAsset(address: string): Promise<Response> {
  const response = await fetch(address);
  // Some hosts answer for a missing file with their home page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html") && !/\.html?$/i.test(address);
  if (!response.ok || isPage) throw new Error(`${address} is not there`);
  return response;
}

async function fill(cache: Cache, paths: string[], add: (address: string) => Promise<void>): Promise<void> {
  const present = new Set((await cache.keys()).map(({ url }) => url));
  const missing = addresses(paths).filter((address) => !present.has(address));
  const work = async () => {
    for (let address = missing.pop(); address; address = missing.pop()) await add(address);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** Fetches whatever the version lacks. */
async function store(contents: Contents): Promise<void> {
  const [shared, own] = await Promise.all([caches.open(ASSETS), caches.open(PAGES + contents.version)]);
  await fill(shared, contents.assets, async (address) => shared.put(address, await fetchAsset(address)));
  await fill(own, contents.pages, async (address) =>
    own.put(address, await fetchPage(address, contents.version)),
  );
  if (!(await own.match(CONTENTS))) await own.put(CONTENTS, Response.json(contents));
}

/** One at a time, or two could each drop the version that the other keeps. */
const dropping = <T>(work: (whole: Contents[]) => Promise<T>) =>
  navigator.locks.request(PAGES, async () => work(await versions()));

async function keepOnly(kept: Contents[]): Promise<void> {
  for (const name of await pageCaches()) {
    if (!kept.some(({ version }) => name === PAGES + version)) await caches.delete(name);
  }
  const used = new Set(kept.flatMap(({ assets }) => addresses(assets)));
  const shared = await caches.open(ASSETS);
  for (const request of await shared.keys()) if (!used.has(request.url)) await shared.delete(request);
}

async function download(): Promise<string> {
  const published: Contents = await (await fetch(CONTENTS, { cache: "no-cache" })).json();
  await dropping((whole) => keepOnly([...whole, published]));
  await store(published);
  await dropping((whole) => keepOnly([...whole.slice(0, 1), published]));
  return published.version;
}

/** Stores the published version beside the one in use if it can, and names the newest that is whole. */
export const newest = (): Promise<string | undefined> =>
  navigator.locks.request(ASSETS, () => download().catch(async () => (await versions()).at(-1)?.version));

/** Resolves once a whole version is in use. It makes sure, since a browser may evict part of a cache. */
export async function ensure(): Promise<boolean> {
  const [inUse] = await versions();
  return inUse ? store(inUse).then(() => true) : Boolean(await newest());
}

/** Puts the newest version in use, once it is sure to be whole, and names it. */
export const take = () =>
  dropping(async (older) => {
    const last = older.pop();
    if (last && older.length) await store(last);
    for (const { version } of older.reverse()) await caches.delete(PAGES + version);
    return last?.version;
  });
