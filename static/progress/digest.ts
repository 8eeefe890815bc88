// For the class report: one exported file, checked and read exactly as the page would.
import { type CourseName, readProgress, Unusable } from "./file.ts";
import { type LessonEntry, latestDrafts, rightFirstTime, standings } from "./history.ts";

export function digestProgress(text: string, course: CourseName, lessons: LessonEntry[]): object {
  try {
    const { name, profile, exported, log, drafts } = readProgress(text, course);
    const ofLesson = ({ slug, activities }: LessonEntry) => {
      const newest = latestDrafts(drafts, slug, activities);
      const work = [...standings(log, slug, activities)].map(([id, standing]) => {
        const { attempts, finished, solutionShown, resetAt } = standing;
        const draft = (newest.get(id)?.time ?? 0) > resetAt ? newest.get(id)?.answer : undefined;
        return [id, { attempts, finished, solutionShown, rightFirstTime: rightFirstTime(standing), draft }];
      });
      return [slug, Object.fromEntries(work)];
    };
    const current = new Set(
      lessons.flatMap(({ slug, activities }) => activities.map((each) => `${slug} ${each.fingerprint}`)),
    );
    const asked = new Set(
      log.flatMap((each) => (each.type === "attempt" ? [`${each.lesson} ${each.fingerprint}`] : [])),
    );
    const unmatched = [...asked].filter((question) => !current.has(question)).length;
    return { name, profile, exported, unmatched, work: Object.fromEntries(lessons.map(ofLesson)) };
  } catch (error) {
    if (error instanceof Unusable) return { problem: error.message };
    throw error;
  }
}
