// The code that runs first when a cell or an exercise continues others.
import { setText } from "../page/dom.ts";
import { standingOf } from "../progress/current.ts";

/** The student's own passing code where they have some, or else the model solution. `note` says which. */
export function earlierCode(
  note: HTMLElement | undefined,
  lesson: string,
): { solution: string; own?: string }[] {
  if (!note) return [];
  const exercises: { id: string; solution: string }[] = JSON.parse(note.dataset.earlier ?? "");
  const own = exercises.map(({ id }) => {
    const passed = standingOf(lesson, id).current.findLast(
      ({ verdict, imported }) => verdict.status === "right" && !imported,
    );
    return (passed?.answer as { code: string } | undefined)?.code;
  });
  const steps = exercises.length === 1 ? "the earlier exercise" : "the earlier exercises";
  let text = `Your own code from ${steps} runs first, with the model solution where yours has not passed yet.`;
  if (own.every(Boolean)) text = `Your own code from ${steps} runs first.`;
  if (!own.some(Boolean))
    text = `The model solution of ${steps} runs first, until your own code passes here.`;
  setText(note, text);
  return exercises.map(({ solution }, place) => ({ solution, own: own[place] }));
}
