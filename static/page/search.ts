// The search box. Its index and its library load when it is first opened.
import type { Hit, MakeIndex, SearchEntry } from "../late/search.ts";
import { all, find, make, onceVisible, setText } from "./dom.ts";
import { counted } from "./format.ts";
import { loadJson, loadScript } from "./loader.ts";
import { siteRoot } from "./settings.ts";

/** Results are listed this many at a time, as the list is scrolled. */
const BATCH = 50;
const EXCERPT = 150;
const WORD = /([\p{L}\p{M}\p{N}]+)/gu;

function excerpt({ text, marks }: Hit): (string | Node)[] {
  const first = [...text.matchAll(WORD)].find(([word]) => marks(word))?.index ?? 0;
  const start = text.lastIndexOf(" ", Math.max(0, first - 40)) + 1;
  const shown = `${start ? "…" : ""}${text.slice(start, start + EXCERPT)}${start + EXCERPT < text.length ? "…" : ""}`;
  return shown
    .split(WORD)
    .map((piece, place) => (place % 2 && marks(piece) ? make("mark", {}, piece) : piece));
}

function result(hit: Hit): HTMLElement {
  const parts = [
    make("b", {}, hit.title),
    make("small", {}, hit.lesson),
    make("p", { class: "caption" }, ...excerpt(hit)),
  ];
  return make("li", {}, make("a", { href: new URL(hit.id, siteRoot).href }, ...parts));
}

function list(area: HTMLElement, hits: Hit[]): void {
  area.append(...hits.slice(0, BATCH).map(result));
  if (hits.length > BATCH) onceVisible(area.lastElementChild as Element, () => list(area, hits.slice(BATCH)));
}

export function mountSearch(): void {
  const dialog = find<HTMLDialogElement>(document, "[data-search]");
  const [field, status] = [find<HTMLInputElement>(dialog, "input"), find(dialog, '[role="status"]')];
  let search: ((query: string) => Hit[]) | undefined;

  const show = () => {
    if (!search) return;
    const hits = search(field.value);
    const area = make("ol");
    find(dialog, "ol").replaceWith(area);
    list(area, hits);
    setText(
      status,
      field.value.trim() ? (hits.length ? counted(hits.length, "slide") : "Nothing found.") : "",
    );
  };
  const open = async () => {
    dialog.showModal();
    field.select();
    if (search) return;
    setText(status, "Loading the index…");
    try {
      const loads = [
        loadScript<MakeIndex>("search.js", "slateworkSearch"),
        loadJson<SearchEntry[]>("search.json"),
      ] as const;
      const [makeIndex, entries] = await Promise.all(loads);
      search ??= makeIndex(entries, document.documentElement.lang);
      show();
    } catch {
      setText(status, "The index did not load. Check your connection and open the search again.");
    }
  };
  find(document, '[data-action="search"]').addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = (event.target as Element).closest("input, textarea, select, [contenteditable], dialog");
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || typing) return;
    event.preventDefault();
    void open();
  });
  field.addEventListener("input", show);
  dialog.addEventListener("keydown", (event) => {
    const stops = [field, ...all(dialog, "ol a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    else if (event.key === "Enter" && event.target === field) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  });
}
