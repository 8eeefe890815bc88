// When each graded question should come back, by FSRS. It is worked out afresh from the log.
import { createEmptyCard, fsrs, type Grade, Rating } from "ts-fsrs";
import type { ActivityEntry, LessonEntry, Standing } from "./history.ts";
import type { Attempt } from "./log.ts";

/** Tries this close together are one sitting, and only its first says what the student remembered. */
const SITTING_MS = 60 * 60 * 1000;
const DAY_MS = 24 * 60 * 60 * 1000;
const scheduler = fsrs({ enable_short_term: false });

export interface Planned {
  lesson: LessonEntry;
  activity: ActivityEntry;
  due: number;
  /** 0 for a confident error, 1 for any other, 2 for a question that was last answered rightly. */
  rank: number;
}

function gradeOf({ verdict, confidence, solutionShown }: Attempt): Grade {
  if (verdict.status === "wrong" || solutionShown) return Rating.Again;
  return confidence === "low" ? Rating.Hard : Rating.Good;
}

function plan({ attempts }: Standing): Pick<Planned, "due" | "rank"> | undefined {
  const graded = attempts.filter(({ verdict }) => verdict.status === "right" || verdict.status === "wrong");
  const firsts = graded.filter((attempt, place) => {
    const before = graded[place - 1];
    return !before || attempt.time - before.time > SITTING_MS || attempt.context !== before.context;
  });
  const last = firsts.at(-1);
  if (!last) return undefined;
  let card = createEmptyCard(firsts[0]?.time);
  for (const attempt of firsts) card = scheduler.next(card, attempt.time, gradeOf(attempt)).card;
  if (gradeOf(last) !== Rating.Again) return { due: card.due.getTime(), rank: 2 };
  return { due: last.time + DAY_MS, rank: Number(last.confidence !== "high") };
}

/** Every graded question that the student has met: confident errors first, then other errors, then by date. */
export function planReviews(
  lessons: LessonEntry[],
  standingOf: (lesson: string, id: string) => Standing,
): Planned[] {
  return lessons
    .flatMap((lesson) =>
      lesson.activities.flatMap((activity) => {
        const planned = plan(standingOf(lesson.slug, activity.id));
        return planned ? [{ lesson, activity, ...planned }] : [];
      }),
    )
    .sort((a, b) => a.rank - b.rank || a.due - b.due);
}

/** A question is due all through its day, so that yesterday evening's errors are there in the morning. */
export function dueNow(planned: Planned[]): Planned[] {
  const tonight = new Date().setHours(24, 0, 0, 0);
  return planned.filter(({ due }) => due < tonight);
}

export function describeDue(planned: Planned[]): string {
  const { length } = dueNow(planned);
  if (length) return `${length} ${length === 1 ? "question is" : "questions are"} due today.`;
  const next = new Date(Math.min(...planned.map(({ due }) => due)));
  return `Nothing is due today. The next is on ${next.toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" })}.`;
}
