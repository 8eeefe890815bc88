import { store } from "../progress/current.ts";
import type { Verdict } from "../progress/log.ts";
import { CodeField } from "../python/code-field.ts";
import { Console } from "../python/console.ts";
import type { RunResult } from "../python/protocol.ts";
import { Activity } from "./activity.ts";
import { earlierCode } from "./earlier.ts";
import { fromKernel, type KernelMark } from "./marks.ts";

export class Exercise extends Activity<{ code: string }> {
  private field!: CodeField;
  private console!: Console;
  private task!: () => Promise<unknown>;
  private note?: HTMLElement;

  protected override mount(): void {
    super.mount();
    [this.note] = this.pieces("[data-earlier]");
    const cell = this.piece("div.cell");
    this.console = new Console(cell);
    this.task = this.console.taskFrom(this.spec<{ task: string }>().task);
    this.field = new CodeField(cell, (code) => this.update({ code }), this.run);
    this.on("run", this.run);
    store.onChange((table) => table === "log" && earlierCode(this.note, this.address.lesson));
  }

  protected fresh() {
    return { code: this.field.original };
  }

  private get program() {
    return {
      setup: this.setup,
      code: this.answer.code,
      earlier: earlierCode(this.note, this.address.lesson),
    };
  }

  private run = async (): Promise<void> => {
    this.console.showResult(await this.console.request<RunResult>({ op: "run", ...this.program }));
  };

  protected async grade(): Promise<Verdict | undefined> {
    if (this.answer.code.trim() === this.field.original.trim()) {
      return {
        status: "unfinished",
        message: "This is still the starting code. Have a go: any attempt gets feedback.",
      };
    }
    const { program } = this;
    const task = await this.task();
    if (!task) return undefined;
    const request = { op: "check_exercise", task, ...program };
    const result = await this.console.request<KernelMark & { run: RunResult }>(request, { checking: true });
    this.console.showResult(result?.run, { quietly: true });
    return result && fromKernel(result, this);
  }

  protected override textOf({ code }: { code: string }): string {
    return code;
  }

  protected override reset(): void {
    this.console.clear();
    super.reset();
  }

  protected drawWork(): void {
    this.field.show(this.answer.code);
    earlierCode(this.note, this.address.lesson);
  }
}
