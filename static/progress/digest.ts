// For the class report: one student's exported files, checked and read exactly as the page would.
import { type CourseName, readProgress, Unusable } from "./file.ts";
import { draftsByQuestion, type LessonEntry, rightFirstTime, standings } from "./history.ts";
import { ancestry, plainName } from "./identity.ts";
import type { Progress } from "./log.ts";
import { draftKey } from "./store.ts";

function workIn({ log, drafts }: Progress, { slug, activities }: LessonEntry): object {
  const written = draftsByQuestion(drafts, slug, activities);
  const work = [...standings(log, slug, activities)].map(([id, standing]) => {
    const { attempts, finished, solutionShown, resetAt } = standing;
    const draft = written.get(id)?.findLast(({ time }) => time > resetAt)?.answer;
    return [id, { attempts, finished, solutionShown, rightFirstTime: rightFirstTime(standing), draft }];
  });
  return Object.fromEntries(work);
}

/** How many questions were answered that the course no longer has in that form. */
function countUnmatched({ log }: Progress, lessons: LessonEntry[]): number {
  const current = new Set(
    lessons.flatMap(({ slug, activities }) => activities.map((each) => `${slug} ${each.fingerprint}`)),
  );
  const asked = new Set(
    log.flatMap((each) => (each.type === "attempt" ? [`${each.lesson} ${each.fingerprint}`] : [])),
  );
  return [...asked].filter((question) => !current.has(question)).length;
}

export function digestProgress(texts: string[], course: CourseName, lessons: LessonEntry[]): object {
  try {
    const files = texts.map((text) => readProgress(text, course));
    const entries = new Map(files.flatMap(({ log }) => log.map((entry) => [entry.id, entry] as const)));
    const drafts = files.flatMap((file) => file.drafts).sort((a, b) => a.time - b.time);
    const all = { ...(files[0] as (typeof files)[number]), log: [...entries.values()], drafts };
    return {
      name: all.name.trim(),
      plain_name: plainName(all),
      profile: all.profile,
      exported: all.exported,
      ancestry: ancestry(all),
      entries: [...entries.keys()],
      drafts: Object.fromEntries(drafts.map((draft) => [draftKey(draft), draft.time])),
      unmatched: countUnmatched(all, lessons),
      work: Object.fromEntries(lessons.map((lesson) => [lesson.slug, workIn(all, lesson)])),
    };
  } catch (error) {
    if (error instanceof Unusable) return { problem: error.message };
    throw error;
  }
}
