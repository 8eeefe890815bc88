// Starts Pyodide on the packs and hands requests to the kernel. The worker and the build share it.
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
// @ts-expect-error: Pyodide ships no types for this file
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { outside, watching } from "./outside.ts";
import type { OutputKind } from "./protocol.ts";

type FileSystem = PyodideAPI["FS"];

export interface Host {
  indexURL: string;
  /** A pack that start-up needs, once it has arrived. */
  awaitPack(name: string): Promise<Uint8Array>;
  /** The course's `data/` and `python/` files, with their sizes. */
  courseFiles: Record<string, number>;
  /** The top-level modules of the packages that `course.toml` lists. */
  extraModules: string[];
  /** The bytes of a pack or a course file, at once: Python is waiting in the middle of a line. */
  read(name: string): Uint8Array;
  emit(kind: OutputKind, text: string): void;
  /** Asked very often while Python runs. True raises KeyboardInterrupt. */
  interrupted(): boolean;
}

const SIGINT = 2;
const IO_ERROR = 29;

function createFile(fs: FileSystem, path: string, bytes: Uint8Array): void {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, bytes, { canOwn: true });
}

function unpack(fs: FileSystem, pack: Uint8Array): void {
  for (const [name, bytes] of Object.entries(unzipSync(pack))) createFile(fs, `/${name}`, bytes);
}

/** A file that can be listed at once, and is read from the host each time that Python opens it. */
function createLateFile(fs: FileSystem, name: string, size: number, host: Host): void {
  const path = `/course/${name}`;
  createFile(fs, path, new Uint8Array());
  const node = fs.lookupPath(path, {}).node as unknown as Record<string, unknown>;
  node.usedBytes = size;
  node.stream_ops = {
    ...(node.stream_ops as object),
    open() {
      try {
        // A copy, so that a run which writes to the file cannot spoil it for the next.
        node.contents = new Uint8Array(host.read(name));
        node.usedBytes = size;
      } catch {
        throw new fs.ErrnoError(IO_ERROR);
      }
    },
  };
}

export async function startInterpreter(host: Host): Promise<(request: string) => string> {
  const [library, numpy] = [host.awaitPack("start.pack"), host.awaitPack("numpy.pack")];
  const pyodide = await loadPyodide({
    indexURL: host.indexURL,
    lockFileContents: { info, packages: {} } as PyodideConfig["lockFileContents"],
    createPyodideModule: (settings) => createPyodideModule(watching(settings)),
    env: { HOME: "/course", PYTHONPATH: "/lib/python3.14", PYTHONHASHSEED: "0" },
    stdin: () => null,
    stdout: (line) => host.emit("out", `${line}\n`),
    stderr: (line) => host.emit("err", `${line}\n`),
    fsInit: async (fs) => unpack(fs, await library),
  });
  for (const [name, size] of Object.entries(host.courseFiles)) createLateFile(pyodide.FS, name, size, host);
  unpack(pyodide.FS, await numpy);
  const install = (pack: string) => unpack(pyodide.FS, host.read(pack));
  const handle = pyodide
    .pyimport("slatework.kernel.requests")
    .start(host.emit, install, host.extraModules.join(" "), outside);
  pyodide.pyimport("sitecustomize").finish();
  // Pyodide expects shared memory here, which needs headers that static hosts do not send.
  // It only ever reads and clears index 0, so a getter serves.
  const signal = {
    get 0() {
      return host.interrupted() ? SIGINT : 0;
    },
    set 0(_cleared: number) {},
  };
  pyodide.setInterruptBuffer(signal as unknown as Uint8Array);
  return handle;
}
