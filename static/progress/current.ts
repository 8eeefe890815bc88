// This site's store, and the progress read off it.
import { whenParsed } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { portable, settings, siteRoot } from "../page/settings.ts";
import {
  type ActivityEntry,
  type LessonEntry,
  latestDrafts,
  type Question,
  type Standing,
  standings,
  untouched,
} from "./history.ts";
import type { Draft } from "./log.ts";
import { CANNOT_SAVE, Store } from "./store.ts";

export const store = new Store(
  settings.courseId ?? siteRoot.pathname,
  () => portable?.storage ?? localStorage,
  (problem) => whenParsed(() => notify(problem, { lasting: true })),
);
addEventListener("storage", ({ key, newValue }) => key && store.receive(key, newValue));
addEventListener("storagefailed", () => notify(CANNOT_SAVE, { lasting: true }));

// Browsers may clear a site's storage to make room, unless asked not to. Some ask the student in turn,
// so wait until there is something to keep.
store.onChange((table) => {
  if (table !== "log" || store.get("setting", "asked-to-persist")) return;
  store.put("setting", "asked-to-persist", true);
  void navigator.storage?.persist?.().catch(() => {});
});

/** Starts a lesson again, or with `null` the whole course. The log keeps everything, so it can be undone. */
export function clearProgress(lesson: string | null): void {
  const { id } = store.append({ type: "clear", lesson });
  const text = `${lesson ? "This lesson's" : "All"} answers and code have been cleared.`;
  notify(text, { action: ["Undo", () => store.append({ type: "undo", entry: id })], lasting: true });
}

const known = new Map<string, Map<string, Standing>>();
const drafts = new Map<string, Map<string, Draft>>();
store.onChange((table) => (table === "log" ? known : table === "draft" ? drafts : undefined)?.clear());

function questionsOf(lesson: string): Question[] {
  const { activities = [], cells = [] } = settings.lessons.find(({ slug }) => slug === lesson) ?? {};
  return [...activities, ...cells];
}

export function standingOf(lesson: string, id: string): Standing {
  if (!known.has(lesson)) known.set(lesson, standings(store.list("log"), lesson, questionsOf(lesson)));
  return known.get(lesson)?.get(id) ?? untouched();
}

export function draftOf(lesson: string, id: string): Draft | undefined {
  if (!drafts.has(lesson)) drafts.set(lesson, latestDrafts(store.list("draft"), lesson, questionsOf(lesson)));
  return drafts.get(lesson)?.get(id);
}

/** How many core activities are finished, of how many. */
export function tally(lesson: LessonEntry, among: ActivityEntry[] = lesson.activities): [number, number] {
  const core = among.filter((activity) => activity.core);
  return [core.filter(({ id }) => standingOf(lesson.slug, id).finished).length, core.length];
}
