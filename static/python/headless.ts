// The page's code that the build needs too, under Node: one JSON line in, one JSON line out.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";
import katex from "katex";
import "katex/contrib/mhchem";
import { type BlankWithSlips, proveSlips } from "../activities/grading/slips.ts";
import { digestProgress } from "../progress/digest.ts";
import type { CourseName } from "../progress/file.ts";
import type { LessonEntry } from "../progress/history.ts";
import { startInterpreter } from "./interpreter.ts";
import type { Output } from "./protocol.ts";

interface Settings {
  /** From the name of a pack or course file to its path on this machine. */
  paths: Record<string, string>;
  courseFiles: Record<string, number>;
  extraModules: string[];
}
type Message =
  | { settings: Settings }
  | { maths: { tex: string; display: boolean; macros: Record<string, string> } }
  | { progress: string[]; course: CourseName; lessons: LessonEntry[] }
  | { blanks: BlankWithSlips[] }
  | { request: object; seconds: number };

let settings: Settings;
let handle: ((request: string) => string) | undefined;
let deadline = Number.POSITIVE_INFINITY;
let output: Output[] = [];
const used = new Set<string>();

function read(name: string): Uint8Array {
  const bytes = readFileSync(settings.paths[name] ?? name);
  if (!(name in settings.courseFiles)) return gunzipSync(bytes);
  used.add(name);
  return bytes;
}

function interrupted(): boolean {
  if (Date.now() < deadline) return false;
  deadline = Number.POSITIVE_INFINITY;
  return true;
}

async function answer(message: Message): Promise<object> {
  if ("settings" in message) {
    settings = message.settings;
    return {};
  }
  if ("progress" in message) return digestProgress(message.progress, message.course, message.lessons);
  if ("blanks" in message) return { flaws: proveSlips(message.blanks) };
  if ("maths" in message) {
    const { tex, display, macros } = message.maths;
    const trust = ({ command }: { command: string }) => ["\\htmlClass", "\\htmlData"].includes(command);
    try {
      const html = katex.renderToString(tex, { displayMode: display, macros, trust, strict: false });
      // An HTML page knows the namespaces of its maths and its drawings.
      return { html: html.replaceAll(/(?<=<(?:math|svg)) xmlns="[^"]*"/g, "") };
    } catch (error) {
      return { problem: error instanceof katex.ParseError ? error.rawMessage : String(error) };
    }
  }
  handle ??= await startInterpreter({
    indexURL: import.meta.dirname,
    awaitPack: async (name) => read(name),
    courseFiles: settings.courseFiles,
    extraModules: settings.extraModules,
    read,
    emit: (kind, text) => output.push([kind, text]),
    interrupted,
  });
  output = [];
  used.clear();
  deadline = Date.now() + 1000 * message.seconds;
  const reply = JSON.parse(handle(JSON.stringify(message.request)));
  deadline = Number.POSITIVE_INFINITY;
  return { ...reply, output, files: [...used] };
}

// Lesson code can reach the console, and stdout is for replies alone.
console.log = console.info = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
}
