// Runs first in a portable build. It stands in for fetch and localStorage, then starts the page's script.
import { fromBase64 } from "../page/base64.ts";

export interface Portable {
  fetch(path: string): Promise<Response>;
  storage?: Storage;
}

const FRAME_PATIENCE_MS = 3000;
const { root = "", then = "" } = (document.currentScript as HTMLElement).dataset;
const expected = new Map<string, (base64: string) => void>();

function addScript(src: string): HTMLScriptElement {
  return document.head.appendChild(Object.assign(document.createElement("script"), { src }));
}

/** Each asset is a script that hands over its bytes in base64. */
async function fetchAsScript(path: string): Promise<Response> {
  const base64 = await new Promise<string>((resolve, reject) => {
    expected.set(path, resolve);
    addScript(`${root}${path}.js`).onerror = reject;
  });
  return new Response(fromBase64(base64));
}

/** A copy of the frame's storage that passes every write on to it. */
function mirror(frame: Window, items: Record<string, string>): Storage {
  const copy: Record<string, string> = Object.create({
    getItem: (key: string) => copy[key] ?? null,
    setItem: (key: string, value: string) => write(key, value),
    removeItem: (key: string) => write(key, null),
  });
  const keep = (key: string, value: string | null) =>
    value === null ? Reflect.deleteProperty(copy, key) : Reflect.set(copy, key, value);
  const write = (key: string, value: string | null) => {
    keep(key, value);
    frame.postMessage({ key, value }, "*");
  };
  // Only the frame speaks for its storage. The browser's own reports may be echoes of this page's writes.
  addEventListener("storage", (event) => event.isTrusted && event.stopImmediatePropagation());
  addEventListener("message", ({ source, data }) => {
    if (source !== frame) return;
    if (data.failed) dispatchEvent(new Event("storagefailed"));
    if (!data.key) return;
    keep(data.key, data.value);
    dispatchEvent(new StorageEvent("storage", { key: data.key, newValue: data.value }));
  });
  return Object.assign(copy, items) as unknown as Storage;
}

/** Leaves a mark that the frame sees only if the two have one storage. It fails where that is full or off. */
function leaveMark(): string | undefined {
  const key = `slatework:mark-${Math.random()}`;
  try {
    localStorage.setItem(key, "");
    return key;
  } catch {
    return undefined;
  }
}

/** Nothing, where the page's own storage will do. A write to that is safe at once, and the frame's is not. */
function sharedStorage(): Promise<Storage | undefined> {
  if (location.protocol !== "file:") return Promise.resolve(undefined);
  const mark = leaveMark();
  const frame = Object.assign(document.createElement("iframe"), { src: `${root}store.html`, hidden: true });
  document.body.append(frame);
  return new Promise<Storage | undefined>((resolve) => {
    // If the frame has no storage, the page tries its own, and says so if that fails too.
    setTimeout(resolve, FRAME_PATIENCE_MS, undefined);
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== frame.contentWindow || !data.items) return;
      resolve(mark && mark in data.items ? undefined : mirror(source as Window, data.items));
    });
  }).finally(() => mark && localStorage.removeItem(mark));
}

void sharedStorage().then((storage) => {
  Object.assign(window, {
    slateworkArrived: (path: string, base64: string) => expected.get(path)?.(base64),
    slateworkPortable: { fetch: fetchAsScript, storage } satisfies Portable,
  });
  addScript(then);
});
