// For the class report: one student's exported files, checked and read exactly as the page would.
import { hash } from "node:crypto";
import { type CourseName, readProgress, Unusable } from "./file.ts";
import { draftsByQuestion, type LessonEntry, rightFirstTime, standings } from "./history.ts";
import { ancestry, plainName } from "./identity.ts";
import type { Progress } from "./log.ts";
import { mergeChanges } from "./merge.ts";
import { draftKey, Store } from "./store.ts";

function workIn({ log, drafts }: Progress, { slug, activities }: LessonEntry): object {
  const written = draftsByQuestion(drafts, slug, activities);
  const work = [...standings(log, slug, activities)].map(([id, standing]) => {
    const { attempts, finished, solutionShown, resetAt } = standing;
    const draft = written.get(id)?.findLast(({ time }) => time > resetAt)?.answer;
    return [id, { attempts, finished, solutionShown, rightFirstTime: rightFirstTime(standing), draft }];
  });
  return Object.fromEntries(work);
}

/** A short digest of each answer, checked or not, for telling whether one file holds all of another's. */
function answersIn({ log, drafts }: Progress): string[] {
  const answers = [...log.filter((entry) => entry.type === "attempt"), ...drafts];
  return answers.map((each) => hash("sha1", draftKey(each) + JSON.stringify(each.answer), "base64"));
}

/** As an import would merge them, in a store that has no storage behind it. */
function merged(bodies: Progress[]): Progress {
  const store = new Store(
    "",
    () => ({}) as Storage,
    () => {},
  );
  for (const body of bodies) store.putAll(mergeChanges(store, body));
  return store.progress;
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
    const [first, ...others] = files as [(typeof files)[number]];
    const all = others.length ? { ...first, ...merged(files) } : first;
    return {
      name: all.name.trim(),
      plain_name: plainName(all),
      profile: all.profile,
      exported: all.exported,
      ancestry: ancestry(all),
      entries: all.log.map(({ id }) => id),
      answers: answersIn(all),
      unmatched: countUnmatched(all, lessons),
      work: Object.fromEntries(lessons.map((lesson) => [lesson.slug, workIn(all, lesson)])),
    };
  } catch (error) {
    if (error instanceof Unusable) return { problem: error.message };
    throw error;
  }
}
