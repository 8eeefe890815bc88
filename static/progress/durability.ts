// How long this browser keeps what is stored, and telling the student where that is not for good.
// The rules are WebKit's, which every browser on an iPhone or iPad uses: https://webkit.org/tracking-prevention/
import { notify } from "../page/notices.ts";
import { EXPORT, store } from "./current.ts";

const WEEK =
  "This browser may erase your work, and the offline copy, after seven days without a visit here. " +
  "Export it before a longer break.";
const UNTIL_QUIT =
  "Inside another site's page, this browser erases your work when it quits. Work in the course's own tab, " +
  "and use Export and Import to take along what you have done here.";

const isWebKit = navigator.vendor.startsWith("Apple") && location.protocol !== "file:";
const isInstalled = Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
const inAnotherSite = () => [...location.ancestorOrigins].some((origin) => origin !== location.origin);

/** What will become of the student's work, where it will not simply be kept. */
export const storageLimit = !isWebKit || isInstalled ? "" : inAnotherSite() ? UNTIL_QUIT : WEEK;
/** An app that is installed from this browser gets a storage of its own. */
export const installsEmpty = isWebKit && !isInstalled;

export function guardStorage(): void {
  if (storageLimit === UNTIL_QUIT) {
    const ownTab = () => open(location.href, "_blank", "noopener");
    notify(UNTIL_QUIT, { action: ["Open in its own tab", ownTab], alternative: EXPORT, lasting: true });
  }
  // Browsers may clear a site's storage to make room, unless asked not to. Some ask the student in turn,
  // so wait until there is something to keep.
  store.onChange((table) => {
    if (table !== "log" || !store.list("log").length) return;
    if (firstTime("asked-to-persist")) void navigator.storage?.persist?.().catch(() => {});
    if (storageLimit === WEEK && firstTime("told-limit")) notify(WEEK, { action: EXPORT, lasting: true });
  });
}

function firstTime(setting: string): boolean {
  const first = !store.get("setting", setting);
  if (first) store.put("setting", setting, true);
  return first;
}
