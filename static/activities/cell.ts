// A `python run` cell.
import { store } from "../progress/current.ts";
import { CodeField } from "../python/code-field.ts";
import { Console } from "../python/console.ts";
import type { RunResult } from "../python/protocol.ts";
import { earlierCode } from "./earlier.ts";
import { Work } from "./work.ts";

export class Cell extends Work<{ code: string }> {
  private field!: CodeField;
  private console!: Console;

  protected mount(): void {
    this.console = new Console(this);
    this.field = new CodeField(this, (code) => this.update({ code }), this.run);
    this.on("run", this.run);
    store.onChange((table) => table === "log" && this.earlier());
  }

  protected fresh() {
    return { code: this.field.original };
  }

  private earlier() {
    return earlierCode(this.querySelector<HTMLElement>("[data-earlier]") ?? undefined, this.address.lesson);
  }

  private run = async (): Promise<void> => {
    const request = { op: "run", setup: this.setup, code: this.answer.code, earlier: this.earlier() };
    this.console.showResult(await this.console.request<RunResult>(request));
  };

  protected override textOf({ code }: { code: string }): string {
    return code;
  }

  protected override reset(): void {
    this.console.clear();
    super.reset();
  }

  protected draw(): void {
    this.field.show(this.answer.code);
    this.earlier();
    this.piece("[data-outdated]").hidden = !this.outdated;
    this.offerVersions();
  }
}
