// What the build tells each page. The other side is `render/pages.py`.
import type { Portable } from "../portable/start.ts";
import type { LessonEntry } from "../progress/history.ts";
import { find } from "./dom.ts";

interface Settings {
  courseId: string | null;
  courseTitle: string;
  /** The way from this page to the site's root. */
  root: string;
  assets: Record<string, [path: string, size: number]>;
  mode: "hosted" | "preview" | "portable";
  lessons: LessonEntry[];
  /** On the review page: the asset that holds each lesson's slides. */
  slides?: Record<string, string>;
  python?: { files: Record<string, number>; modules: string[]; soon: string[] } | null;
}

export const settings: Settings = JSON.parse(find(document, "#sw-settings").textContent);
export const siteRoot = new URL(settings.root || "./", location.href);

/** What stands in for fetch and localStorage in a portable build. */
export const portable: Portable | undefined = Reflect.get(window, "slateworkPortable");
/** An ordinary build cannot fetch anything when it is opened from disk. */
export const strandedOnDisk = location.protocol === "file:" && !portable;
