// Progress as a file: writing one, checking one, and merging it in. docs/progress.md has the format.
import * as v from "valibot";
import { type Draft, type Entry, FORMAT_VERSION } from "./log.ts";
import { draftKey, randomId, type Store } from "./store.ts";

const FORMAT = "slatework-progress";
export const MAX_BYTES = 20_000_000;

export interface CourseName {
  id: string | null;
  title: string;
}

const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
const address = { lesson: v.string(), activity: v.string(), fingerprint: v.string() };
const stamp = { id: v.string(), time };
const mark = {
  status: v.picklist(["unfinished", "open", "wrong", "right", "done"]),
  message: v.optional(v.string()),
  mistake: v.optional(v.string()),
};
const entry = v.variant("type", [
  v.object({
    type: v.literal("attempt"),
    ...stamp,
    ...address,
    answer: v.looseObject({}),
    verdict: v.object({ ...mark, marks: v.optional(v.record(v.string(), v.object(mark))) }),
    confidence: v.optional(v.picklist(["low", "medium", "high"])),
    rating: v.optional(v.picklist(["missed", "partly", "matched"])),
    solutionShown: v.boolean(),
    context: v.picklist(["lesson", "review"]),
  }),
  v.object({ type: v.literal("solution"), ...stamp, ...address }),
  v.object({ type: v.literal("reset"), ...stamp, ...address }),
  v.object({ type: v.literal("clear"), ...stamp, lesson: v.nullable(v.string()) }),
  v.object({ type: v.literal("undo"), ...stamp, entry: v.string() }),
]);
const schema = v.object({
  course: v.object({ id: v.nullable(v.string()), title: v.string() }),
  profile: v.string(),
  name: v.string(),
  exported: time,
  log: v.array(entry),
  drafts: v.array(v.object({ ...address, kind: v.string(), time, answer: v.looseObject({}) })),
  positions: v.array(v.object({ lesson: v.string(), slide: v.string(), time })),
});
type Progress = v.InferOutput<typeof schema>;

/** The file cannot be used. The message says why. */
export class Unusable extends Error {}

function hides(clear: Entry, work: Entry | Draft): boolean {
  if (clear.type !== "clear" || !("activity" in work)) return false;
  return work.time < clear.time && (clear.lesson ?? work.lesson) === work.lesson;
}

export function exportProgress(store: Store, course: CourseName): string {
  // Work that was cleared stays behind: on a shared computer it may be someone else's.
  const everything = store.list("log");
  const undone = new Set(everything.map((each) => each.type === "undo" && each.entry));
  const clears = everything.filter((each) => each.type === "clear" && !undone.has(each.id));
  const kept = (work: Entry | Draft) => !clears.some((clear) => hides(clear, work));
  const log = everything.filter(kept).map(({ imported: _, ...rest }) => rest);
  return JSON.stringify({
    format: FORMAT,
    version: FORMAT_VERSION,
    course,
    profile: store.get("setting", "profile"),
    name: store.get("setting", "name") ?? "",
    exported: store.now(),
    log: log.sort((a, b) => a.time - b.time),
    drafts: store.list("draft").filter(kept),
    positions: store.list("position"),
  });
}

export function readProgress(text: string, course: CourseName): Progress {
  let parsed: { format?: unknown; version?: unknown } | null;
  try {
    parsed = JSON.parse(text);
  } catch {
    const ours = text.slice(0, 200).includes(FORMAT);
    throw new Unusable(
      ours ? "The file is cut short or damaged. Export it again." : "That is not a progress file.",
    );
  }
  if (parsed?.format !== FORMAT) throw new Unusable("That is not a progress file.");
  if (Number(parsed.version) > FORMAT_VERSION) {
    throw new Unusable(
      "The file is from a newer version of this site. Update the site, then import it again.",
    );
  }
  const result = v.safeParse(schema, parsed, { abortEarly: true });
  if (!result.success) throw new Unusable(`The file is damaged at ${v.getDotPath(result.issues[0])}.`);
  const theirs = result.output.course;
  if (theirs.id && course.id ? theirs.id !== course.id : theirs.title !== course.title) {
    throw new Unusable(`The file belongs to another course, “${theirs.title}”.`);
  }
  return result.output;
}

/**
 * Clearing a lesson on one side must not hide work on the other, which it never knew of. And someone who
 * imports a backup after clearing everything wants it back.
 */
function clearsToLift(store: Store, file: Progress): Entry[] {
  const [ours, theirs] = [store.list("log"), file.log as Entry[]];
  const undone = new Set([...ours, ...theirs].map((each) => each.type === "undo" && each.entry));
  const theirWork = [...theirs, ...file.drafts];
  const known = new Set(theirWork.map(({ time }) => time));
  const ourWork = [...ours, ...store.list("draft")].filter(({ time }) => !known.has(time));
  const hidesAny = (clear: Entry, work: (Entry | Draft)[]) =>
    clear.type === "clear" && !undone.has(clear.id) && work.some((each) => hides(clear, each));
  return [
    ...ours.filter((each) => !known.has(each.time) && hidesAny(each, theirWork)),
    ...theirs.filter((each) => !store.get("log", each.id) && hidesAny(each, ourWork)),
  ];
}

/** Adds what the store lacks and keeps whatever is newer. Returns how many records were new. */
export function mergeProgress(store: Store, file: Progress): number {
  const records: Parameters<Store["putAll"]>[0] = [];
  const newer = (theirs: { time: number }, ours?: { time: number }) => theirs.time > (ours?.time ?? -1);
  for (const each of file.log) {
    if (!store.get("log", each.id)) records.push(["log", each.id, { ...each, imported: true }]);
  }
  for (const each of file.drafts) {
    if (newer(each, store.get("draft", draftKey(each)))) records.push(["draft", draftKey(each), each]);
  }
  for (const each of file.positions) {
    if (newer(each, store.get("position", each.lesson))) records.push(["position", each.lesson, each]);
  }
  for (const { id } of clearsToLift(store, file)) {
    const undo = { type: "undo", entry: id, id: randomId(), time: store.now() } as const;
    records.push(["log", undo.id, undo]);
  }
  const added = records.length;
  if (!store.list("log").length) records.push(["setting", "profile", file.profile]);
  if (!store.get("setting", "name")) records.push(["setting", "name", file.name]);
  if (!store.putAll(records))
    throw new Unusable("This browser's storage has no room for it, or is switched off.");
  return added;
}
