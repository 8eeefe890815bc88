// Whose work it is. Identity belongs to the work, never to the browser that holds it.
import type { Progress } from "./log.ts";
import { draftKey } from "./store.ts";

export const hasWork = ({ log, drafts }: Progress): boolean => log.length + drafts.length > 0;

/** The name as it compares, however it was typed. */
export const plainName = ({ name }: Progress): string =>
  name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** Two bodies of work that have one of these in common grew from the same one. */
export function ancestry({ profile, log, drafts }: Progress): string[] {
  return [profile, ...log.map(({ id }) => id), ...drafts.map((draft) => `${draftKey(draft)} ${draft.time}`)];
}

/** False where only the student can tell. A name alone proves nothing: it may have been typed over another. */
export function knownToBeOneStudent(first: Progress, second: Progress): boolean {
  if (plainName(first) && plainName(second) && plainName(first) !== plainName(second)) return false;
  const known = new Set(ancestry(first));
  return ancestry(second).some((each) => known.has(each));
}
