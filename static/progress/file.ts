// Checks and reads a progress file. docs/progress.md has the format.
import * as v from "valibot";
import { withClearsDone } from "./clears.ts";
import { FORMAT } from "./export.ts";
import { FORMAT_VERSION, type Progress } from "./log.ts";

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

/** The file cannot be used. The message says why. */
export class Unusable extends Error {}

export function readProgress(text: string, course: CourseName): Progress & { exported: number } {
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
  const log = result.output.log.map((entry) => ({ ...entry, imported: true }));
  return { ...withClearsDone({ ...result.output, log }), exported: result.output.exported };
}
