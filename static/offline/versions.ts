// The stored versions of the site. The oldest is the one in use, so taking a newer one drops those before it.
// Assets are named by their hash and shared between versions, so an unchanged one is never fetched again.
import { cacheNames, fitsName, held, heldIntact } from "./shelf.ts";

/** What `render/offline.py` publishes in `offline.json`. */
interface Contents {
  version: string;
  pages: string[];
  assets: string[];
}

export const scope = new URL(".", location.href).href;
const { ASSETS, PAGES } = cacheNames(scope);
// A version's own copy of this is stored after all its pages, and marks it as whole.
const CONTENTS = `${scope}offline.json`;
const AT_ONCE = 4;

const addresses = (paths: string[]) => paths.map((path) => new URL(path, scope).href);
const pageCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PAGES));

/** The whole ones, oldest first. */
async function versions(): Promise<Contents[]> {
  const read = async (name: string) => (await held(name, CONTENTS))?.json().catch(() => undefined);
  return (await Promise.all((await pageCaches()).map(read))).filter(Boolean);
}

/** Pages have no hash, since some hosts add to them. One must be of this version, and reach its end. */
const isPageOf = (version: string) => async (address: string, response: Response) => {
  const text = await response.clone().text();
  if (!address.endsWith(".html")) return text.trimEnd().endsWith("}");
  return text.includes(`data-version="${version}"`) && text.includes("</html>");
};

export const storedAsset = (address: string) => heldIntact(ASSETS, address);
const pageOf = (version: string, address: string) => heldIntact(PAGES + version, address, isPageOf(version));

export async function storedPage(address: string): Promise<Response | undefined> {
  const [inUse] = await versions();
  return inUse && pageOf(inUse.version, address);
}

async function fetchPage(address: string, version: string): Promise<Response> {
  // The query gets past a CDN's older copy. A page of any other version fails the whole download.
  const response = await fetch(`${address}?version=${version}`, { cache: "reload" });
  if (!response.ok || !(await isPageOf(version)(address, response))) {
    throw new Error(`${address} is not of this version`);
  }
  const headers = { "content-type": response.headers.get("content-type") ?? "" };
  return new Response(await response.text(), { headers });
}

async function fetchAsset(address: string): Promise<Response> {
  // The browser's own copy saves a download, unless that is the damaged one.
  for (const cache of ["default", "reload"] as const) {
    const response = await fetch(address, { cache });
    if (response.ok && (await fitsName(address, response))) return response;
  }
  throw new Error(`${address} is missing or damaged`);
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
  if (!(await heldIntact(PAGES + contents.version, CONTENTS, isPageOf(contents.version)))) {
    await own.put(CONTENTS, Response.json(contents));
  }
}

/** Reads every stored file of the version, and fetches the damaged ones again. */
async function mend(contents: Contents): Promise<void> {
  for (const address of addresses(contents.assets)) await storedAsset(address);
  for (const address of addresses(contents.pages)) await pageOf(contents.version, address);
  await store(contents);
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
export async function ensure(complete = store): Promise<boolean> {
  // Under the lock, or taking an update could drop the version while it is being completed.
  const whole = await dropping(async ([inUse]) => inUse && complete(inUse).then(() => true));
  return whole ?? Boolean(await newest());
}

/** The same, with every file read and checked, which is too slow for a page that is starting. */
export const audit = () => ensure(mend);

/** Puts the newest version in use, once it is sure to be whole, and names it. */
export const take = () =>
  dropping(async (older) => {
    const last = older.pop();
    if (last && older.length) await mend(last);
    for (const { version } of older.reverse()) await caches.delete(PAGES + version);
    return last?.version;
  });
