// `explore`: controls that call a Python function, and what it returns.
import { tablesOf } from "../../figures/numbers.ts";
import { drawFigure, type Figure, removeFigure } from "../../figures/plot.ts";
import { button, find, make, saveFile, setText } from "../../page/dom.ts";
import { notify } from "../../page/notices.ts";
import { python } from "../../python/client.ts";
import { LivePicture } from "../live-picture.ts";
import type { Control, Spec, Wiring } from "./control.ts";
import { menu, pick, slider, toggle } from "./fields.ts";
import { pad } from "./pad.ts";
import { point } from "./point.ts";
import { type TableWiring, table } from "./table.ts";
import type { Report } from "./table-choice.ts";

interface Answer {
  code: string;
  values: Record<string, unknown>;
}

interface Item {
  type: "figure" | "text" | "listing" | "download";
  text: string;
  title?: string;
}

interface Frame {
  items: Item[];
  tables: Record<string, Report>;
}

interface Opening {
  controls: Spec[];
  frame: Frame;
}

type MakeControl = (spec: Spec, wiring: Wiring<unknown> & TableWiring) => Control;
const CONTROLS = { slider, pick, menu, toggle, point, pad, table } as unknown as Record<string, MakeControl>;

export class Explore extends LivePicture<Answer, Opening, Frame> {
  protected readonly openOperation = "open_explore";
  private controls = new Map<Spec, Control>();
  private declared = "";
  /** Each figure's element, with the JSON that it shows, so that an unchanged one is not drawn again. */
  private plots: { element: HTMLElement; text: string }[] = [];

  /** The tables and labels that the plots are of. What was hidden or zoomed in on means nothing for others. */
  private subject = "";

  protected override numbers() {
    return this.plots.flatMap(({ element }) => tablesOf(element));
  }

  protected fresh(): Answer {
    return { code: this.originalCode, values: {} };
  }

  protected open({ controls, frame }: Opening): void {
    if (this.declared === JSON.stringify(controls)) return;
    this.declared = JSON.stringify(controls);
    this.dropPlots(0);
    this.pieces("[data-readings]")[0]?.replaceChildren();
    this.controls = new Map(controls.map((spec) => [spec, this.makeControl(spec)]));
    this.piece("[data-controls]").replaceChildren(
      ...[...this.controls.values()].map(({ element }) => element),
    );
    void this.showFrame(frame);
  }

  private makeControl(spec: Spec): Control {
    const set = (value: unknown, settled: boolean) => {
      if (JSON.stringify(value) !== JSON.stringify(this.settingOf(spec))) {
        this.change({ values: { ...this.answer.values, [spec.name]: value } });
      }
      if (settled) this.update({});
      else this.controls.get(spec)?.show(value);
    };
    const look = async () => {
      const { values } = this.frameRequest();
      const request = {
        ...this.request,
        values: { ...values, [spec.name]: { ...values[spec.name], look: true } },
      };
      const reply = await python.request<Frame>(request).reply.catch(() => undefined);
      return reply && !reply.error ? reply.result.tables[spec.name] : undefined;
    };
    const withdraw = () => void this.showItems([]);
    return (CONTROLS[spec.type] as MakeControl)(spec, { root: this, set, look, withdraw });
  }

  /** A value stored for a control that has since changed its type is passed over. */
  private settingOf({ name, value }: Spec): unknown {
    const stored = this.answer.values[name];
    return stored?.constructor === value?.constructor ? stored : value;
  }

  protected frameRequest() {
    const values = [...this.controls].map(([spec, control]) => {
      const value = this.settingOf(spec);
      return [spec.name, control.sent?.(value) ?? value];
    });
    return { op: "explore", values: Object.fromEntries(values) };
  }

  protected async showFrame({ items, tables }: Frame): Promise<void> {
    for (const [spec, control] of this.controls) control.report?.(tables[spec.name]);
    const subject = Object.values(tables).map(({ source, settings }) => [
      source,
      settings?.sheet,
      settings?.label,
    ]);
    if (this.subject !== JSON.stringify(subject)) this.dropPlots(0);
    this.subject = JSON.stringify(subject);
    await this.showItems(items);
  }

  private async showItems(given: Item[]): Promise<void> {
    // While a new file is awaited, any results are those of the table before it.
    const of = (type: Item["type"]) =>
      this.querySelector("[data-awaited]") ? [] : given.filter((item) => item.type === type);
    this.showListings(of("listing"));
    this.showDownloads(of("download").map(({ text }) => text));
    this.dropPlots(of("figure").length);
    await Promise.all(of("figure").map(({ text }, place) => this.showFigure(text, place)));
    const words = of("text").map(({ text }) => text);
    setText(this.piece("[data-said]"), words.join("\n"));
  }

  private dropPlots(from: number): void {
    for (const { element } of this.plots.splice(from)) {
      element.parentElement?.remove();
      removeFigure(element);
    }
    this.offerNumbers();
  }

  private offerNumbers(): void {
    const drawn = this.plots.every(({ element }) => "drawn" in element.dataset);
    this.numbersButton.disabled = !drawn;
    this.numbersButton.hidden = drawn && !this.numbers().length;
  }

  private async showFigure(text: string, place: number): Promise<void> {
    if (this.plots[place]?.text === text) return;
    const figure: Figure = JSON.parse(text);
    const { side, weight = 1 } = figure.layout?.meta ?? {};
    let element = this.plots[place]?.element;
    if (!element) {
      const plot = make("div", { class: "plot" });
      // From the first frame alone, so that the controls below it never move.
      if (figure.aspect) plot.style.setProperty("--aspect", String(figure.aspect));
      plot.addEventListener("painted", () => {
        for (const control of this.controls.values()) control.onFigure?.(plot, place);
        this.offerNumbers();
      });
      this.piece(side ? "[data-side-figures]" : "[data-figures]").append(
        make("div", { style: `--weight: ${Number(weight)}` }, plot),
      );
      element = plot;
    }
    this.plots[place] = { element, text };
    this.offerNumbers();
    await drawFigure(element, figure);
  }

  private showListings(listings: Item[]): void {
    const area = this.piece("[data-listings]");
    while (area.children.length > listings.length) area.lastElementChild?.remove();
    for (const [place, { title = "", text }] of listings.entries()) {
      if (!area.children[place]) {
        const code = make("pre", { class: "code scrolls", tabindex: 0 });
        const copy = () =>
          navigator.clipboard.writeText(code.textContent).then(
            () => notify("Copied."),
            () => notify("The browser would not copy it. Select the code and copy it yourself."),
          );
        area.append(make("details", {}, make("summary"), code, button("Copy", copy)));
      }
      const details = area.children[place] as HTMLElement;
      setText(find(details, "summary"), title);
      setText(find(details, "pre"), text);
    }
  }

  private showDownloads(names: string[]): void {
    const area = this.piece("[data-downloads]");
    const buttons = names.map((name) => button(`Save ${name}`, () => this.download(name)));
    if (area.textContent !== buttons.map((each) => each.textContent).join(""))
      area.replaceChildren(...buttons);
  }

  private async download(filename: string): Promise<void> {
    try {
      const reply = await python.request<string>({ ...this.request, op: "explore_file", filename }).reply;
      if (reply.error) throw new Error(reply.error.message);
      saveFile(filename, reply.result, "text/csv");
    } catch (error) {
      notify(`${filename} could not be made. ${(error as Error).message}`);
    }
  }

  protected drawPicture(): void {
    for (const [spec, control] of this.controls) control.show(this.settingOf(spec));
    this.dataset.state = Object.keys(this.answer.values).length ? "done" : "open";
  }
}
