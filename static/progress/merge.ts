// Joins two bodies of one student's work. Nothing of either is dropped.
import { finishes, same } from "./history.ts";
import { hasWork } from "./identity.ts";
import type { Draft, Entry, Progress } from "./log.ts";
import { asideKey, type Change, draftKey, type Store } from "./store.ts";

/** The answers that finished each question in `log`, and that `other` has never heard of. */
function newlyFinished(log: Entry[], other: Entry[]): (draft: Draft) => boolean {
  const known = new Set(other.map(({ id }) => id));
  const attempts = log.filter((entry) => entry.type === "attempt");
  const fresh = Map.groupBy(
    attempts.filter((each) => finishes(each) && !known.has(each.id)),
    draftKey,
  );
  return (draft) => Boolean(fresh.get(draftKey(draft))?.some(({ answer }) => same(answer, draft.answer)));
}

/**
 * The newer draft of each question stays on show and the older is set aside. But a finished answer stays on
 * show if the newer draft was begun without knowing of it, as a stray key is.
 */
function draftChanges(store: Store, theirs: Progress): Change[] {
  const ours = store.progress;
  const [finishedHere, finishedThere] = [
    newlyFinished(ours.log, theirs.log),
    newlyFinished(theirs.log, ours.log),
  ];
  const held = Map.groupBy(ours.drafts, draftKey);
  const oldestFirst = theirs.drafts.toSorted((a, b) => a.time - b.time);
  return [...Map.groupBy(oldestFirst, draftKey)].flatMap(([key, brought]): Change[] => {
    const [own, other] = [store.get("draft", key), brought.at(-1) as Draft];
    const newest = own && own.time >= other.time ? own : other;
    const [finished, rival] = [
      own && finishedHere(own) ? [own] : [],
      finishedThere(other) ? [other] : [],
    ].flat();
    const chosen = finished && !rival ? finished : newest;
    const shown = chosen === newest ? newest : { ...chosen, time: Math.max(store.now(), newest.time + 1) };
    const changes: Change[] = shown === own ? [] : [["draft", key, shown]];
    const kept = [shown, ...(held.get(key) ?? []).filter((draft) => draft !== own)];
    for (const draft of own ? [own, ...brought] : brought) {
      if (kept.some(({ answer }) => same(answer, draft.answer))) continue;
      kept.push(draft);
      changes.push(["draft", asideKey(draft), draft]);
    }
    return changes;
  });
}

/** What the store needs in order to hold `theirs` too. A store with no work takes on their identity. */
export function mergeChanges(store: Store, theirs: Progress): Change[] {
  const ours = store.progress;
  const vacant = !hasWork(ours);
  const changes = draftChanges(store, theirs);
  for (const entry of theirs.log) if (!store.get("log", entry.id)) changes.push(["log", entry.id, entry]);
  for (const position of theirs.positions) {
    const own = store.get("position", position.lesson);
    if (!own || (vacant ? !same(own, position) : position.time > own.time)) {
      changes.push(["position", position.lesson, position]);
    }
  }
  if ((vacant || !ours.name) && theirs.name !== ours.name) changes.push(["setting", "name", theirs.name]);
  if (vacant && theirs.profile !== ours.profile) changes.push(["setting", "profile", theirs.profile]);
  return changes;
}
