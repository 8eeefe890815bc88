// "Start this lesson again" and "Reset all", with their Undo, which lasts until the page is left.
import { notify } from "../page/notices.ts";
import { store } from "./current.ts";
import { type Erased, erase } from "./erase.ts";
import { hasWork } from "./identity.ts";
import { TOO_NEW } from "./store.ts";

type PutBack = (erased: Erased) => boolean | Promise<boolean>;

const undoable: [Erased, PutBack][] = [];

/** `putBack` resolves to false if the student thought better of it. */
export function startAgain(lesson: string | null, putBack: PutBack): void {
  if (store.frozen) {
    notify(TOO_NEW, { lasting: true });
    return;
  }
  const what = lesson ? "This lesson's answers and code" : "Your name, answers and code";
  const offerUndo = (when: string) =>
    notify(`${what} ${when}. You can undo that until you leave this page.`, {
      action: ["Undo", undo],
      lasting: true,
      topic: "erased",
    });
  const undo = async () => {
    const [erased, restore] = undoable.at(-1) as [Erased, PutBack];
    if (await restore(erased)) {
      store.putAll(erased.settings);
      undoable.pop();
    }
    if (undoable.length) offerUndo("from before are still erased");
  };
  const erased = erase(store, lesson);
  // Starting again with nothing to erase must neither bury an Undo nor leave an empty one under the next.
  if (undoable.every(([earlier]) => !hasWork(earlier))) undoable.splice(0, Infinity, [erased, putBack]);
  else if (hasWork(erased)) undoable.push([erased, putBack]);
  offerUndo("have been erased from this browser");
}
