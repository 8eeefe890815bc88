// What the build tells each page. The other side is `render/site.py`.
import type { LessonEntry } from "../progress/history.ts";
import { find } from "./dom.ts";

interface Settings {
  courseId: string | null;
  /** The way from this page to the site's root. */
  root: string;
  assets: Record<string, [path: string, size: number]>;
  preview: boolean;
  lessons: LessonEntry[];
  python?: { files: Record<string, number>; soon: string[] } | null;
}

export const settings: Settings = JSON.parse(find(document, "#sw-settings").textContent);
export const siteRoot = new URL(settings.root || "./", location.href);
