// Writes a progress file. docs/progress.md has the format.
import type { CourseName } from "./file.ts";
import { FORMAT_VERSION } from "./log.ts";
import type { Store } from "./store.ts";

export const FORMAT = "slatework-progress";

export function exportProgress(store: Store, course: CourseName): string {
  const { profile, name, log, drafts, positions } = store.progress;
  const byTime = (a: { time: number }, b: { time: number }) => a.time - b.time;
  return JSON.stringify({
    format: FORMAT,
    version: FORMAT_VERSION,
    course,
    profile,
    name,
    exported: store.now(),
    log: log.map(({ imported: _, ...entry }) => entry).sort(byTime),
    drafts: drafts.sort(byTime),
    positions,
  });
}
