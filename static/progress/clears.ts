// Format 1 lets a `clear` entry stand for starting again, with the work that it clears left in place.
// Carrying those out as progress is opened means that nothing else need know of them.
import { undoneIn } from "./history.ts";
import type { Draft, Entry, Position, Progress } from "./log.ts";
import type { Change, Store } from "./store.ts";

function clearsInForce(log: Entry[]) {
  const undone = undoneIn(log);
  const clears = log.filter((entry) => entry.type === "clear").filter(({ id }) => !undone.has(id));
  const hide = (lesson: unknown, time: number) =>
    clears.some((clear) => time < clear.time && (clear.lesson ?? lesson) === lesson);
  // Whoever came after the whole course was cleared may be another student.
  const [handover] = clears.filter(({ lesson }) => lesson === null).sort((a, b) => b.time - a.time);
  return { hide, handover };
}

export function withClearsDone(progress: Progress): Progress {
  const { hide, handover } = clearsInForce(progress.log);
  const survives = (record: Entry | Draft | Position) =>
    "lesson" in record && !hide(record.lesson, record.time);
  const work = new Set(
    progress.log.filter((each) => "activity" in each && survives(each)).map(({ id }) => id),
  );
  const log = progress.log.filter((each) => work.has(each.type === "undo" ? each.entry : each.id));
  const drafts = progress.drafts.filter(survives);
  return {
    profile: progress.profile + (handover?.id ?? ""),
    name: handover && !log.length && !drafts.length ? "" : progress.name,
    log,
    drafts,
    positions: progress.positions.filter(survives),
  };
}

/** Another tab may open the store between two removals, so a clear outlasts its work, and an undo its clear. */
const lateness = (record: object) => ["clear", "undo"].indexOf("type" in record ? String(record.type) : "");

export function doStoredClears(store: Store): void {
  if (store.frozen || !store.list("log").some(({ type }) => type === "clear")) return;
  const { profile, name, log, drafts, positions } = withClearsDone(store.progress);
  const kept = new Set([...log, ...drafts, ...positions]);
  const gone = (["draft", "position", "log"] as const)
    .flatMap((table) => store.records(table).map(([key, record]) => ({ table, key, record })))
    .filter(({ record }) => !kept.has(record))
    .sort((a, b) => lateness(a.record) - lateness(b.record))
    .map(({ table, key }): Change => [table, key, null]);
  const { hide } = clearsInForce(store.list("log"));
  for (const [key, time] of store.records("setting")) {
    if (key.startsWith("opened/") && hide(key.split("/")[1], Number(time)))
      gone.unshift(["setting", key, null]);
  }
  store.putAll([["setting", "name", name], ...gone, ["setting", "profile", profile]]);
}
