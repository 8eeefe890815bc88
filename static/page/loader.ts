// The one way in which anything reaches the page after its first load.
import { make } from "./dom.ts";
import { portable, settings, siteRoot } from "./settings.ts";

const STALL_MS = 30_000;
const loads = new Map<string, Promise<unknown>>();

/** Takes an asset's plain name, or its path in the site. */
export function addressOf(name: string): string {
  return new URL(settings.assets[name]?.[0] ?? name, siteRoot).href;
}

export const sizeOf = (name: string): number => settings.assets[name]?.[1] ?? 0;

/** Each asset is loaded once, and one that failed is tried again when next asked for. */
function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  if (!loads.has(name)) {
    const loading = load();
    loads.set(name, loading);
    loading.catch(() => loads.delete(name));
  }
  return loads.get(name) as Promise<T>;
}

async function request(name: string, options: RequestInit = {}): Promise<Response> {
  if (portable) return portable.fetch(settings.assets[name]?.[0] ?? name);
  const response = await fetch(addressOf(name), options);
  // Names carry hashes, so a file that has gone means that a new version has replaced this one.
  if (response.status === 404) dispatchEvent(new Event("siteupdated"));
  if (!response.ok) throw new Error(`${name} answered ${response.status}`);
  return response;
}

export function loadJson<T>(name: string): Promise<T> {
  return once(name, async () => (await request(name)).json());
}

/** Resolves to the global that the script defines. */
export function loadScript<T>(name: string, global: string): Promise<T> {
  return once(name, async () => {
    const script = make("script", { src: addressOf(name) });
    return new Promise<T>((resolve, reject) => {
      script.onload = () => resolve(Reflect.get(window, global));
      script.onerror = () => reject(new Error(`${name} did not load`));
      document.head.append(script);
    });
  });
}

/** How many bytes of each large asset have arrived, after any compression by the server is undone. */
export const received = new Map<string, number>();

/** Reads a large asset with `read`, reporting progress, and gives up if it stalls. */
function loadLarge<T>(
  name: string,
  onProgress: () => void,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  return once(name, async () => {
    const stalled = new AbortController();
    let timer = setTimeout(() => stalled.abort(), STALL_MS);
    let bytes = 0;
    const counter = new WritableStream<Uint8Array>({
      write(chunk) {
        clearTimeout(timer);
        timer = setTimeout(() => stalled.abort(), STALL_MS);
        bytes += chunk.length;
        received.set(name, bytes);
        onProgress();
      },
    });
    try {
      const response = await request(name, { signal: stalled.signal, priority: "low" });
      const counting = response.clone().body?.pipeTo(counter);
      return (await Promise.all([read(response), counting]))[0];
    } finally {
      clearTimeout(timer);
    }
  });
}

export function loadBytes(name: string, onProgress: () => void): Promise<ArrayBuffer> {
  return loadLarge(name, onProgress, (response) => response.arrayBuffer());
}

/**
 * Compiled straight from its own response, a module's machine code is cached by the browser, which makes a
 * return visit a quarter quicker. That needs the right type, and a worker of the page's own origin.
 */
export function loadWasm(name: string, onProgress: () => void): Promise<WebAssembly.Module | ArrayBuffer> {
  return loadLarge<WebAssembly.Module | ArrayBuffer>(name, onProgress, (response) =>
    response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer(),
  );
}
