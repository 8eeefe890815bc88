// The student's own table: a file, pasted text or a sample. Python reads it; it is never stored or sent.
import { button, find, make } from "../../page/dom.ts";
import { loadScript } from "../../page/loader.ts";
import { randomId } from "../../progress/store.ts";
import { python } from "../../python/client.ts";
import type { Control, Spec, Wiring } from "./control.ts";
import type { Choice, Report, Viewport } from "./table-choice.ts";
import { acceptTables, type Content } from "./table-file.ts";
import type { ReportView } from "./table-report.ts";

const OWN = "";

export interface TableWiring {
  /** Asks for the report alone, which is quick however long the analysis takes. */
  look(): Promise<Report | undefined>;
  /** Takes the results off the page. */
  withdraw(): void;
}

export function table(
  spec: Spec<Choice> & { samples: string[] },
  { root, set, look, withdraw }: Wiring<Choice> & TableWiring,
): Control<Choice> {
  const copy = (name: string) => find<HTMLTemplateElement>(root, `[data-${name}]`).content.cloneNode(true);
  const element = make("div", { class: "table-control" }, copy("table-control"));
  const reading = find<HTMLDetailsElement>(copy("table-reading") as DocumentFragment, "details");
  find(root, "[data-readings]").append(reading);
  root.dataset.table = "";
  const samples = find<HTMLSelectElement>(element, "[data-samples]");
  const ownOption = make("option", { value: OWN, hidden: "" });
  samples.append(...spec.samples.map((name) => make("option", { value: name }, name)), ownOption);
  let own: { key: string; content: Content; received: boolean } | undefined;
  let choice: Choice = {};
  let viewport: Partial<Viewport> = {};

  let view: ReportView | undefined;
  let latest: Report = {};

  const draw = (report = latest) => {
    latest = report;
    view?.show(choice, report);
  };
  const report = (given: Report | undefined) => {
    if (!given || (choice.own && given.source !== choice.own)) return;
    if (own && own.key === given.source) own.received = true;
    delete element.dataset.awaited;
    draw(given);
  };
  const choose = (next: Choice) => {
    if (next.sheet !== choice.sheet) viewport = {};
    set(next, true);
  };
  const move = (to: Partial<Viewport>) => {
    viewport = { ...viewport, ...to };
    void look().then(report);
  };
  // It is a script of its own, so that a course with no table control does not carry it.
  const loadView = async () => {
    const View = await loadScript<typeof ReportView>("table.js", "slateworkTable").catch(() => undefined);
    if (View) view ??= new View(element, reading, choose, move);
    else {
      const problem = find(element, "[data-table-problem]");
      problem.replaceChildren(
        "What was done with the table cannot be shown. ",
        button("Try again", loadView),
      );
      problem.hidden = false;
    }
    draw();
  };
  void loadView();
  const turnTo = (next: Choice) => {
    viewport = {};
    set(next, true);
    if (!next.own) return;
    // Nothing of the table before may stay on show, however long this one takes and whatever becomes of it.
    element.dataset.awaited = "";
    draw(own && "refused" in own.content ? { problem: own.content.refused } : {});
    withdraw();
    reading.open = true;
  };
  acceptTables(element, root, (name, content) => {
    own = { key: `${root.id}/${spec.name}#${randomId()}`, content, received: false };
    Object.assign(ownOption, { textContent: name, hidden: false });
    turnTo({ own: own.key });
  });
  samples.addEventListener("change", () =>
    turnTo(samples.value === OWN ? { own: own?.key } : { sample: samples.value }),
  );
  python.addEventListener("ready", () => own && Object.assign(own, { received: false }));

  /** Choices made about a file that an earlier visit had mean nothing now. */
  const current = (value: Choice): Choice => (value.own && value.own !== own?.key ? {} : value);
  return {
    element,
    show(value) {
      choice = current(value);
      samples.value = choice.own ? OWN : (choice.sample ?? spec.samples[0] ?? OWN);
      draw();
    },
    sent(value) {
      const content = current(value).own ? own?.content : undefined;
      // A file's bytes go once. What is said about it goes every time.
      const said = own?.received ? { ...content, base64: undefined } : content;
      return { ...current(value), ...said, window: viewport };
    },
    report: (given) => report(given as Report),
  };
}
