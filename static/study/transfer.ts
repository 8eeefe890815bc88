// The home page's Export and Import.
import { find, saveFile, setText } from "../page/dom.ts";
import { settings } from "../page/settings.ts";
import { store } from "../progress/current.ts";
import { exportProgress, MAX_BYTES, readProgress, Unusable } from "../progress/file.ts";
import { mergeProgress } from "../progress/merge.ts";

const course = { id: settings.courseId, title: settings.courseTitle };

async function importFile(file: File): Promise<string> {
  try {
    if (file.size > MAX_BYTES) {
      throw new Unusable(
        `The file is ${(file.size / 1e6).toFixed(1)} MB, and the limit is ${MAX_BYTES / 1e6} MB.`,
      );
    }
    const text = await file.text().catch(() => Promise.reject(new Unusable("The file could not be read.")));
    const added = mergeProgress(store, readProgress(text, course));
    return added
      ? "Imported, and merged with the work that was here."
      : "Everything in that file is here already.";
  } catch (error) {
    if (error instanceof Unusable) return `${error.message} Nothing was changed.`;
    throw error;
  }
}

export function mountTransfer(): void {
  const name = find<HTMLInputElement>(document, "[data-name]");
  const chooser = find<HTMLInputElement>(document, "[data-import]");
  const showName = () => {
    name.value = String(store.get("setting", "name") ?? "");
  };
  showName();
  name.addEventListener("input", () => store.put("setting", "name", name.value.trim()));
  find(document, '[data-action="export"]').addEventListener("click", () => {
    const words = `${course.title} ${name.value.trim() || store.get("setting", "profile")} progress`
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu);
    saveFile(`${words?.join("-")}.json`, exportProgress(store, course), "application/json");
  });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (file) setText(find(document, "[data-imported]"), await importFile(file));
    chooser.value = "";
    showName();
  });
}
