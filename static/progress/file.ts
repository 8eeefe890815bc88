// Progress as a file: writing one and checking one. docs/progress.md has the format.
import * as v from "valibot";
import { hides, undoneIn } from "./history.ts";
import { type Draft, type Entry, FORMAT_VERSION } from "./log.ts";
import type { Store } from "./store.ts";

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
    verdict: v.object({
      ...mark,
      tone: v.optional(mark.status),
      marks: v.optional(v.record(v.string(), v.object(mark))),
    }),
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
export type Progress = v.InferOutput<typeof schema>;

/** The file cannot be used. The message says why. */
export class Unusable extends Error {}

export function exportProgress(store: Store, course: CourseName): string {
  // Work that was cleared stays behind: on a shared computer it may be someone else's.
  const everything = store.list("log");
  const undone = undoneIn(everything);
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
