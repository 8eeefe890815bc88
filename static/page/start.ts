// What every page does, beside its own job.
import { storeForOffline } from "../offline/registration.ts";
import { guardStorage } from "../progress/durability.ts";
import { mountMedia } from "./media.ts";
import { notify } from "./notices.ts";
import { dropSecondPresses } from "./presses.ts";
import { followRebuilds } from "./preview.ts";
import { mountSearch } from "./search.ts";
import { settings, strandedOnDisk } from "./settings.ts";

const FROM_DISK =
  "This site was opened straight from disk, so Python and figures cannot load. Run “python -m http.server” in " +
  "its folder and open the address that it prints, or use a copy built with “slatework build --portable”.";

/** `quiet` resolves once the page has what it needs from the network. */
export function startPage(quiet: Promise<unknown>): void {
  dropSecondPresses();
  guardStorage();
  mountSearch();
  mountMedia();
  if (strandedOnDisk) notify(FROM_DISK, { lasting: true });
  else if (settings.mode === "preview") followRebuilds();
  else if (settings.mode === "hosted") storeForOffline(quiet);
  // A page brought back from the browser's page cache has missed what other pages stored meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
