// This site's store, and the progress read off it.
import { saveFile, whenParsed } from "../page/dom.ts";
import { type Action, notify } from "../page/notices.ts";
import { portable, settings, siteRoot } from "../page/settings.ts";
import { doStoredClears } from "./clears.ts";
import { exportProgress } from "./export.ts";
import {
  type ActivityEntry,
  draftsByQuestion,
  type LessonEntry,
  type Question,
  type Standing,
  standings,
  untouched,
} from "./history.ts";
import type { Draft } from "./log.ts";
import { CANNOT_SAVE, Store } from "./store.ts";

export const course = { id: settings.courseId, title: settings.courseTitle };

export type ProgressFile = Parameters<typeof saveFile>;

export function progressFile(): ProgressFile {
  const { name, profile } = store.progress;
  const words = `${course.title} ${name || profile} progress`.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return [`${words?.join("-")}.json`, exportProgress(store, course), "application/json"];
}

export const saveProgress = (): void => saveFile(...progressFile());
export const EXPORT: Action = ["Export", saveProgress];
const warn = (problem: string) => whenParsed(() => notify(problem, { action: EXPORT, lasting: true }));

export const store = new Store(course.id ?? siteRoot.pathname, () => portable?.storage ?? localStorage, warn);
doStoredClears(store);
addEventListener("storage", ({ key, newValue }) => key && store.receive(key, newValue));
addEventListener("storagefailed", () => warn(CANNOT_SAVE));

/** For a page that shows work. Its place, its outputs and its editors' own undo must not pass to the next student. */
export function leaveForAnotherStudent(): void {
  const profile = store.get("setting", "profile");
  store.onChange(
    () => store.get("setting", "profile") === profile || location.replace(`${siteRoot}index.html`),
  );
}

const known = new Map<string, Map<string, Standing>>();
const drafts = new Map<string, Map<string, Draft[]>>();
store.onChange((table) => (table === "log" ? known : table === "draft" ? drafts : undefined)?.clear());

function questionsOf(lesson: string): Question[] {
  const { activities = [], cells = [] } = settings.lessons.find(({ slug }) => slug === lesson) ?? {};
  return [...activities, ...cells];
}

export function standingOf(lesson: string, id: string): Standing {
  if (!known.has(lesson)) known.set(lesson, standings(store.list("log"), lesson, questionsOf(lesson)));
  return known.get(lesson)?.get(id) ?? untouched();
}

/** The last is the one on show. */
export function draftsOf(lesson: string, id: string): Draft[] {
  if (!drafts.has(lesson))
    drafts.set(lesson, draftsByQuestion(store.list("draft"), lesson, questionsOf(lesson)));
  return drafts.get(lesson)?.get(id) ?? [];
}

/** How many core activities are finished, of how many. */
export function tally(lesson: LessonEntry, among: ActivityEntry[] = lesson.activities): [number, number] {
  const core = among.filter((activity) => activity.core);
  return [core.filter(({ id }) => standingOf(lesson.slug, id).finished).length, core.length];
}
