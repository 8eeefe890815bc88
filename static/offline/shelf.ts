// Where a course's files are stored, and whether one is still what the build made. Page and worker share it.

/** Courses on one origin share its caches, so each name holds the course's address. */
export const cacheNames = (scope: string) => ({
  ASSETS: `slatework ${scope} assets`,
  PAGES: `slatework ${scope} pages `,
});

export const held = (cacheName: string, address: string) =>
  caches.match(address, { cacheName, ignoreVary: true });

/** Whether the bytes have the hash in their name. The other side is `hashed_name` in `engine/assets.py`. */
export async function fitsName(address: string, response: Response): Promise<boolean> {
  const named = /-([\da-f]{12})(\.[^./]*)?$/.exec(address)?.[1];
  // An older site's fonts carry another kind of hash.
  if (!named) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(named);
}

/** The stored file, if it passes `check`. One that fails is dropped, and so will be fetched again. */
export async function heldIntact(cacheName: string, address: string, check = fitsName) {
  const response = await held(cacheName, address);
  if (!response || (await check(address, response).catch(() => false))) return response;
  await (await caches.open(cacheName)).delete(address, { ignoreVary: true });
  return undefined;
}
