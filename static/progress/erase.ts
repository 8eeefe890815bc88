// Starting a lesson, or the whole course, again. The work leaves the browser, and only the caller has it.
import type { Progress } from "./log.ts";
import { type Change, randomId, type Store } from "./store.ts";

export interface Erased extends Progress {
  /** Puts back the preferences, and which hints were open. */
  settings: Change[];
}

const OF_THE_STORE = ["version", "profile", "name"];

/** With no lesson, the student's identity goes too: whoever works here next is someone else. */
export function erase(store: Store, lesson: string | null): Erased {
  const { profile, name } = store.progress;
  const changes: Change[] = [];
  const take = <T extends Change[0]>(table: T, inLesson: (key: string, record: object) => boolean) =>
    store.records(table).filter(([key, record]) => {
      const goes = lesson === null || inLesson(key, record as object);
      if (!goes || (table === "setting" && OF_THE_STORE.includes(key))) return false;
      changes.push([table, key, null]);
      return true;
    });
  const ofLesson = (_: string, record?: object): boolean =>
    record !== undefined &&
    ("entry" in record
      ? ofLesson("", store.get("log", String(record.entry)))
      : "lesson" in record && record.lesson === lesson);
  const erased = {
    profile,
    name,
    log: take("log", ofLesson).map(([, entry]) => entry),
    drafts: take("draft", ofLesson).map(([, draft]) => draft),
    positions: take("position", ofLesson).map(([, position]) => position),
    // A setting about one question is named like `opened/lesson/activity/…`.
    settings: take("setting", (key) => key.split("/")[1] === lesson).map(
      ([key, value]): Change => ["setting", key, value],
    ),
  };
  if (lesson === null) changes.push(["setting", "name", null], ["setting", "profile", randomId()]);
  store.putAll(changes);
  return erased;
}
