// The home page's name, Export, Import and Reset all.
import { find, saveFile, setText, setValue } from "../page/dom.ts";
import { type Action, notify } from "../page/notices.ts";
import { bringIn } from "../progress/bring-in.ts";
import { course, type ProgressFile, progressFile, saveProgress, store } from "../progress/current.ts";
import { MAX_BYTES, readProgress, Unusable } from "../progress/file.ts";
import { hasWork } from "../progress/identity.ts";
import type { Progress } from "../progress/log.ts";
import { startAgain } from "../progress/restart.ts";

const UNCHANGED = "Nothing was changed.";
const nameField = find<HTMLInputElement>(document, "[data-name]");
const say = (text: string) => setText(find(document, "[data-imported]"), text);
/** Whether the name in the field is known to come from whoever is here now. */
let justNamed = false;

function askWhose(here: Progress, coming: Progress): Promise<string> {
  const dialog = find<HTMLDialogElement>(document, "[data-whose]");
  const [ours, theirs] = [here, coming].map(({ name }) => (name ? `the name ${name}` : "no name"));
  const text = `The work in this browser has ${ours} on it, and the work that you are bringing has ${theirs}.`;
  setText(find(dialog, "p"), text);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answered) =>
    dialog.addEventListener("close", () => answered(dialog.returnValue), { once: true }),
  );
}

/** The page cannot know that a download was kept, so it is on offer until the page is left. */
function handOut(file: ProgressFile): void {
  saveFile(...file);
  const action: Action = ["Download again", () => handOut(file)];
  notify(`The other student's work is downloading as ${file[0]}.`, { action, lasting: true });
}

/** Says what came of it, and resolves to whether the work is now here. */
async function bring(coming: Progress, done: string): Promise<boolean> {
  const typed = justNamed && !hasWork(store.progress) ? store.progress.name : "";
  const handOver = () => handOut(progressFile());
  const whose = (here: Progress) => askWhose(here, coming);
  const outcome = await bringIn(store, { ...coming, name: coming.name || typed }, { whose, handOver });
  say(
    {
      cancelled: UNCHANGED,
      "no room": `This browser's storage has no room for it, or is switched off. ${UNCHANGED}`,
      "nothing new": "All of that work is here already.",
      taken: `${done}.`,
      merged: `${done}, and merged with the work that was here.`,
      replaced: `${done}, in place of the other student's work.`,
    }[outcome],
  );
  return outcome !== "cancelled" && outcome !== "no room";
}

async function readFile(file: File): Promise<Progress> {
  if (file.size > MAX_BYTES) {
    throw new Unusable(
      `The file is ${(file.size / 1e6).toFixed(1)} MB, and the limit is ${MAX_BYTES / 1e6} MB.`,
    );
  }
  const text = await file.text().catch(() => Promise.reject(new Unusable("The file could not be read.")));
  return readProgress(text, course);
}

async function importFile(file: File): Promise<void> {
  say("");
  try {
    await bring(await readFile(file), "Imported");
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    say(`${error.message} ${UNCHANGED}`);
  }
}

export function mountTransfer(): void {
  const chooser = find<HTMLInputElement>(document, "[data-import]");
  const showName = () => {
    justNamed &&= nameField.value.trim() === store.progress.name;
    setValue(nameField, store.progress.name);
  };
  showName();
  store.onChange((table, elsewhere) => table === "setting" && elsewhere && showName());
  nameField.addEventListener("input", () => {
    justNamed = true;
    store.put("setting", "name", nameField.value.trim());
  });
  find(document, '[data-action="export"]').addEventListener("click", saveProgress);
  find(document, '[data-action="clear"]').addEventListener("click", () => {
    say("");
    startAgain(null, (erased) => bring(erased, "Restored"));
  });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (file) await importFile(file);
    chooser.value = "";
  });
}
