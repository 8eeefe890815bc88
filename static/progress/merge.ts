// Merges a progress file into the store.
import { type Progress, Unusable } from "./file.ts";
import { hides, undoneIn } from "./history.ts";
import type { Draft, Entry } from "./log.ts";
import { draftKey, randomId, type Store } from "./store.ts";

type Work = Entry | Draft;

/**
 * Clearing a lesson on one side must not hide work on the other, which it never knew of. And someone who
 * imports a backup after clearing everything wants it back.
 */
function clearsToLift(store: Store, file: Progress): { ours: Entry[]; theirs: Entry[] } {
  const [ours, theirs] = [store.list("log"), file.log as Entry[]];
  const undone = undoneIn([...ours, ...theirs]);
  const theirWork = [...theirs, ...file.drafts];
  const known = new Set(theirWork.map(({ time }) => time));
  const ourClears = ours.filter(({ id, type }) => type === "clear" && !undone.has(id));
  const ourWork = [...ours, ...store.list("draft")].filter(
    (work) => !known.has(work.time) && !ourClears.some((clear) => hides(clear, work)),
  );
  const hidesAny = (clear: Entry, work: Work[]) =>
    clear.type === "clear" && !undone.has(clear.id) && work.some((each) => hides(clear, each));
  return {
    ours: ourClears.filter((each) => !known.has(each.time) && hidesAny(each, theirWork)),
    theirs: theirs.filter((each) => !store.get("log", each.id) && hidesAny(each, ourWork)),
  };
}

/** Adds what the store lacks and keeps whatever is newer. Returns how many records were new. */
export function mergeProgress(store: Store, file: Progress): number {
  const lifted = clearsToLift(store, file);
  // What was cleared here must not come back with the file. On a shared computer it is someone else's.
  const cleared = (work: Work) => lifted.ours.some((clear) => hides(clear, work));
  const kept = <T extends Work>(work?: T) => (work && !cleared(work) ? work : undefined);
  const records: Parameters<Store["putAll"]>[0] = [];
  for (const each of store.list("log")) if (cleared(each)) records.push(["log", each.id, null]);
  for (const each of store.list("draft")) if (cleared(each)) records.push(["draft", draftKey(each), null]);

  const newer = (theirs: { time: number }, ours?: { time: number }) => theirs.time > (ours?.time ?? -1);
  for (const each of file.log) {
    if (!kept(store.get("log", each.id))) records.push(["log", each.id, { ...each, imported: true }]);
  }
  for (const each of file.drafts) {
    if (newer(each, kept(store.get("draft", draftKey(each))))) records.push(["draft", draftKey(each), each]);
  }
  for (const each of file.positions) {
    if (newer(each, store.get("position", each.lesson))) records.push(["position", each.lesson, each]);
  }
  for (const { id } of [...lifted.ours, ...lifted.theirs]) {
    const undo = { type: "undo", entry: id, id: randomId(), time: store.now() } as const;
    records.push(["log", undo.id, undo]);
  }
  const added = records.length;
  const vacant = !store.list("log").some((each) => "activity" in each && !cleared(each));
  if (vacant) records.push(["setting", "profile", file.profile]);
  if (file.name && (vacant || !store.get("setting", "name"))) records.push(["setting", "name", file.name]);
  if (!store.putAll(records))
    throw new Unusable("This browser's storage has no room for it, or is switched off.");
  return added;
}
