// The ways in which a student hands over a table: a chosen file, a dropped one, or pasted text.
import { find } from "../../page/dom.ts";

const MAX_BYTES = 20_000_000;

/** What Python is sent, once. The browser's language suggests the code page of a file that names none. */
export type Content = { base64: string; language: string } | { refused: string };

function contentOf(file: File): Promise<Content> {
  return new Promise((resolve) => {
    if (file.size > MAX_BYTES) {
      const limit = `${file.name} is over the limit of ${MAX_BYTES / 1e6} MB.`;
      return resolve({ refused: `${limit} Try it with fewer rows or columns.` });
    }
    const reader = new FileReader();
    reader.onload = () => {
      const base64 = String(reader.result).split(";base64,")[1] ?? "";
      resolve({ base64, language: navigator.language });
    };
    reader.onerror = () => resolve({ refused: `${file.name} could not be read.` });
    reader.readAsDataURL(file);
  });
}

export function acceptTables(
  control: HTMLElement,
  dropZone: HTMLElement,
  take: (name: string, content: Content) => void,
): void {
  const chooser = find<HTMLInputElement>(control, "[data-file]");
  const paste = find<HTMLTextAreaElement>(control, "[data-paste]");
  let latest = 0;
  const takeFile = async (file: File | undefined) => {
    if (!file || !control.isConnected) return;
    const turn = ++latest;
    const content = await contentOf(file);
    if (turn === latest) take(file.name, content);
  };
  const takeText = (text: string) => {
    paste.value = "";
    if (text.trim()) void takeFile(new File([text], "Pasted table"));
  };
  chooser.addEventListener("change", async () => {
    await takeFile(chooser.files?.[0]);
    chooser.value = "";
  });
  paste.addEventListener("paste", (event) => {
    event.preventDefault();
    const { clipboardData: clipboard } = event;
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    if (clipboard?.getData("text")) takeText(clipboard.getData("text"));
    else void takeFile(clipboard?.files[0]);
  });
  paste.addEventListener("change", () => takeText(paste.value));
  dropZone.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropZone.dataset.dropping = "";
  });
  dropZone.addEventListener("dragleave", () => delete dropZone.dataset.dropping);
  dropZone.addEventListener("drop", (event) => {
    delete dropZone.dataset.dropping;
    if (event.dataTransfer?.files.length) event.preventDefault();
    void takeFile(event.dataTransfer?.files[0]);
  });
}
