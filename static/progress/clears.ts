// Format 1 lets a `clear` entry stand for starting again, with the work that it clears left in place.
// Carrying those out as progress is opened means that nothing else need know of them.
import { undoneIn } from "./history.ts";
import type { Draft, Entry, Position, Progress } from "./log.ts";
import type { Change, Store } from "./store.ts";

export function withClearsDone(progress: Progress): Progress {
  const undone = undoneIn(progress.log);
  const clears = progress.log.filter((entry) => entry.type === "clear").sort((a, b) => a.time - b.time);
  const inForce = clears.filter(({ id }) => !undone.has(id));
  const survives = (record: Entry | Draft | Position) =>
    "lesson" in record &&
    !inForce.some(({ lesson, time }) => record.time < time && (lesson ?? record.lesson) === record.lesson);
  const work = new Set(
    progress.log.filter((each) => "activity" in each && survives(each)).map(({ id }) => id),
  );
  const log = progress.log.filter((each) => work.has(each.type === "undo" ? each.entry : each.id));
  const drafts = progress.drafts.filter(survives);
  // Whoever came after the whole course was cleared may be another student.
  const handover = inForce.findLast(({ lesson }) => lesson === null);
  return {
    profile: progress.profile + (handover?.id ?? ""),
    name: handover && !log.length && !drafts.length ? "" : progress.name,
    log,
    drafts,
    positions: progress.positions.filter(survives),
  };
}

export function doStoredClears(store: Store): void {
  if (store.frozen || !store.list("log").some(({ type }) => type === "clear")) return;
  const { profile, name, log, drafts, positions } = withClearsDone(store.progress);
  const kept = new Set([...log, ...drafts, ...positions]);
  const gone = (["draft", "position", "log"] as const).flatMap((table) =>
    store.records(table).flatMap(([key, record]): Change[] => (kept.has(record) ? [] : [[table, key, null]])),
  );
  store.putAll([...gone, ["setting", "name", name], ["setting", "profile", profile]]);
}
