// Brings work into a browser, from a file or by an Undo. Two students' work is never mixed.
import { erase } from "./erase.ts";
import { hasWork, knownToBeOneStudent } from "./identity.ts";
import type { Progress } from "./log.ts";
import { mergeChanges } from "./merge.ts";
import type { Store } from "./store.ts";

export type Outcome = "cancelled" | "no room" | "nothing new" | "taken" | "merged" | "replaced";

export interface Student {
  /** Says whose the work is that the browser holds already. Anything else cancels. */
  whose(here: Progress): Promise<"mine" | "theirs" | string>;
  /** Saves the other student's work to a file, before it is erased. */
  handOver(): void;
}

export async function bringIn(store: Store, coming: Progress, student: Student): Promise<Outcome> {
  const here = store.progress;
  const whose = !hasWork(here) || knownToBeOneStudent(here, coming) ? "mine" : await student.whose(here);
  if (whose === "mine") {
    const changes = mergeChanges(store, coming);
    if (!store.putAllOrNone(changes)) return "no room";
    return !changes.length ? "nothing new" : hasWork(here) ? "merged" : "taken";
  }
  if (whose !== "theirs") return "cancelled";
  student.handOver();
  const erased = erase(store, null);
  if (store.putAllOrNone(mergeChanges(store, coming))) return "replaced";
  store.putAll([...mergeChanges(store, erased), ...erased.settings]);
  return "no room";
}
