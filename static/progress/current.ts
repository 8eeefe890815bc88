// This site's store, and the progress read off it.
import { notify } from "../page/notices.ts";
import { settings, siteRoot } from "../page/settings.ts";
import { type ActivityEntry, type LessonEntry, type Standing, standings, untouched } from "./history.ts";
import { Store } from "./store.ts";

export const store = new Store(
  settings.courseId ?? siteRoot.pathname,
  () => localStorage,
  (problem) => notify(problem, { lasting: true }),
);
addEventListener("storage", ({ key, newValue }) => key && store.receive(key, newValue));

const known = new Map<string, Map<string, Standing>>();
store.onChange((table) => table === "log" && known.clear());

export function standingOf(lesson: string, id: string): Standing {
  if (!known.has(lesson)) {
    const questions = settings.lessons.find(({ slug }) => slug === lesson)?.activities ?? [];
    known.set(lesson, standings(store.list("log"), lesson, questions));
  }
  return known.get(lesson)?.get(id) ?? untouched();
}

/** How many core activities are finished, of how many. */
export function tally(lesson: LessonEntry, among: ActivityEntry[] = lesson.activities): [number, number] {
  const core = among.filter((activity) => activity.core);
  return [core.filter(({ id }) => standingOf(lesson.slug, id).finished).length, core.length];
}
