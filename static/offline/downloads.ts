// Links to the site's files. A browser fetches a download behind the service worker's back, and the page
// never hears that it failed.
import { make } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { siteRoot } from "../page/settings.ts";
import { cacheNames, heldIntact } from "./shelf.ts";

const REPLACED = "The course has changed, and this file with it. Press Update, and then try again.";
const UNREACHABLE = "This file is not stored here, and could not be fetched. Check your connection.";

async function storedCopy(address: string): Promise<string | undefined> {
  const stored = await heldIntact(cacheNames(siteRoot.href).ASSETS, address);
  if (!stored) return undefined;
  const copy = URL.createObjectURL(await stored.blob());
  setTimeout(() => URL.revokeObjectURL(copy), 60_000);
  return copy;
}

/** Only the answer's head is waited for. The download itself is the browser's, which shows its progress. */
async function problemWith(address: string): Promise<string | undefined> {
  const response = await fetch(address).catch(() => undefined);
  void response?.body?.cancel();
  if (response?.status !== 404) return response?.ok ? undefined : UNREACHABLE;
  dispatchEvent(new Event("siteupdated"));
  return REPLACED;
}

async function follow(link: HTMLAnchorElement): Promise<void> {
  const { href, download } = link;
  const copy = download && (await storedCopy(href).catch(() => undefined));
  const problem = !copy && (await problemWith(href));
  if (problem) {
    link.closest("dialog")?.close(); // it would cover the notice
    notify(problem);
  } else if (download) make("a", { href: copy || href, download }).click();
  else location.assign(href);
}

export function watchDownloads(): void {
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link?.target;
    if (!(link instanceof HTMLAnchorElement) || elsewhere) return;
    if (!link.href.startsWith(link.download ? siteRoot.href : `${siteRoot}assets/`)) return;
    event.preventDefault();
    void follow(link);
  });
}
