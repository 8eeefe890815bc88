// The student's own table: a file, pasted text or a sample. Python reads it; it is never stored or sent.
import { all, find, make, setText } from "../../page/dom.ts";
import { randomId } from "../../progress/store.ts";
import { python } from "../../python/client.ts";
import type { Control, Spec, Wiring } from "./control.ts";

const MAX_BYTES = 20_000_000;
const OWN = "";

interface Choice {
  sample?: string;
  /** The key of the student's own text, which lasts as long as the page. */
  own?: string;
  columns?: string[];
  label?: string | null;
  header?: boolean;
}

interface Report {
  source?: string;
  problem?: string;
  summary?: string;
  all?: string[];
  usable?: string[];
  chosen?: string[];
  label?: string | null;
  header?: boolean;
  notes?: string[];
}

async function textOf(file: File): Promise<string> {
  if (file.size > MAX_BYTES) {
    throw new Error(
      `${file.name} is over the limit of ${MAX_BYTES / 1e6} MB. Try it with fewer rows or columns.`,
    );
  }
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(`${file.name} could not be read.`)));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      `${file.name} is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8” and try again.`,
    );
  }
}

export function table(
  spec: Spec<Choice> & { samples: string[] },
  { root, set }: Wiring<Choice>,
): Control<Choice> {
  const template = find<HTMLTemplateElement>(root, "[data-table-control]");
  const element = make("div", { class: "table-control" }, template.content.cloneNode(true));
  root.dataset.table = "";
  const part = <T extends HTMLElement>(name: string) => find<T>(element, `[data-${name}]`);
  const [samples, labels] = [part<HTMLSelectElement>("samples"), part<HTMLSelectElement>("label")];
  const [chooser, header] = [part<HTMLInputElement>("file"), part<HTMLInputElement>("header")];
  const paste = part<HTMLTextAreaElement>("paste");
  const ownOption = make("option", { value: OWN, hidden: "" });
  samples.append(...spec.samples.map((name) => make("option", { value: name }, name)), ownOption);
  let own: { key: string; text: string; received: boolean } | undefined;
  let choice: Choice = {};
  let listed = "";

  const sayProblem = (problem = "") => {
    setText(part("table-problem"), problem);
    part("table-problem").hidden = !problem;
  };
  const take = async (file: File | undefined) => {
    if (!file || !element.isConnected) return;
    try {
      own = { key: `${root.id}/${spec.name}#${randomId()}`, text: await textOf(file), received: false };
      Object.assign(ownOption, { textContent: file.name, hidden: false });
      set({ own: own.key }, true);
    } catch (error) {
      sayProblem((error as Error).message);
    }
  };
  const takeText = (text: string) => {
    paste.value = "";
    if (text.trim()) void take(new File([text], "Pasted table"));
  };
  chooser.addEventListener("change", async () => {
    await take(chooser.files?.[0]);
    chooser.value = "";
  });
  paste.addEventListener("paste", (event) => {
    event.preventDefault();
    takeText(event.clipboardData?.getData("text") ?? "");
  });
  paste.addEventListener("change", () => takeText(paste.value));
  root.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.dataset.dropping = "";
  });
  root.addEventListener("dragleave", () => delete root.dataset.dropping);
  root.addEventListener("drop", (event) => {
    delete root.dataset.dropping;
    if (event.dataTransfer?.files.length) event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  });
  samples.addEventListener("change", () =>
    set(samples.value === OWN ? { own: own?.key } : { sample: samples.value }, true),
  );
  labels.addEventListener("change", () => set({ ...choice, label: labels.value || null }, true));
  header.addEventListener("change", () =>
    set({ sample: choice.sample, own: choice.own, header: header.checked }, true),
  );
  part("columns").addEventListener("change", () => {
    const columns = all<HTMLInputElement>(part("columns"), "input:checked").map(({ value }) => value);
    set({ ...choice, columns }, true);
  });
  python.addEventListener("ready", () => own && Object.assign(own, { received: false }));

  /** Choices made about a file that an earlier visit had mean nothing now. */
  const current = (value: Choice): Choice => (value.own && value.own !== own?.key ? {} : value);
  return {
    element,
    show(value) {
      choice = current(value);
      samples.value = choice.own ? OWN : (choice.sample ?? spec.samples[0] ?? OWN);
    },
    sent: (value) => ({
      ...current(value),
      ...(current(value).own && !own?.received && { text: own?.text }),
    }),
    report(given) {
      const {
        source,
        problem,
        summary,
        all: names,
        usable = [],
        chosen = [],
        notes = [],
        ...rest
      } = given as Report;
      if (own && own.key === source) own.received = true;
      sayProblem(problem);
      part("choices").hidden = !names;
      if (listed !== JSON.stringify([names, usable])) {
        listed = JSON.stringify([names, usable]);
        const box = (name: string) =>
          make("label", { class: "switch" }, make("input", { type: "checkbox", value: name }), name);
        part("columns").replaceChildren(...usable.map(box));
        const options = (names ?? []).map((name) => make("option", { value: name }, name));
        labels.replaceChildren(make("option", { value: "" }, "None"), ...options);
      }
      for (const box of all<HTMLInputElement>(part("columns"), "input")) {
        box.checked = chosen.includes(box.value);
        box.disabled = box.value === rest.label;
      }
      labels.value = rest.label ?? "";
      header.checked = Boolean(rest.header);
      const lines = [summary, ...notes].flatMap((note) => (note ? [make("li", {}, note)] : []));
      part("account").replaceChildren(...lines);
      part("account").tabIndex = 0;
    },
  };
}
