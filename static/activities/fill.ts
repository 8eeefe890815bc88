import { find, setValue } from "../page/dom.ts";
import type { Mark, Verdict } from "../progress/log.ts";
import { Console } from "../python/console.ts";
import type { RunResult } from "../python/protocol.ts";
import { Activity } from "./activity.ts";
import { Blanks } from "./blanks.ts";
import { gradeBlanks } from "./grading/verdicts.ts";
import { echoLongLine } from "./long-line.ts";
import { fromKernel, type KernelMark, showMark } from "./marks.ts";

interface Answer {
  blanks: string[];
  lines: string[];
}

export class Fill extends Activity<Answer> {
  private blanks!: Blanks;
  private lines!: HTMLElement[];
  private judged?: { answer: Answer; marks: Record<string, Mark> };
  private code?: { console: Console; task(): Promise<unknown>; targets: string[] };

  protected override mount(): void {
    super.mount();
    this.blanks = new Blanks(this.pieces("[data-blank]"), (blanks) => this.update({ blanks }));
    this.lines = this.pieces("[data-code-blank]");
    if (!this.lines.length) return;
    const { task, targets } = this.spec<{ task: string; targets: string[] }>();
    const console = new Console(this.piece(".cell"));
    this.code = { console, task: console.taskFrom(task), targets };
    this.piece(".lines").addEventListener("input", () => {
      this.update({ lines: this.lines.map((line) => find<HTMLInputElement>(line, "input").value) });
    });
    this.on("run", async () => {
      const marks = await this.runLines(false);
      if (marks && Object.keys(marks).length) this.conclude(gradeBlanks(marks));
    });
  }

  protected fresh(): Answer {
    return { blanks: [], lines: [] };
  }

  protected override textOf({ blanks, lines }: Answer): string {
    return [...blanks, ...lines].join("\n");
  }

  override restore(): void {
    this.judged = undefined;
    super.restore();
  }

  protected override reset(): void {
    this.code?.console.clear();
    super.reset();
  }

  /** Marks by "line0", "line1" and so on. Unless `judged`, only unfinished lines get one. */
  private async runLines(judged: boolean): Promise<Record<string, Mark> | undefined> {
    if (!this.code) return {};
    const { console } = this.code;
    const answers = this.lines.map((_, place) => this.answer.lines[place] ?? "");
    const task = await this.code.task();
    if (!task) return undefined;
    const result = await console.request<{ run?: RunResult; blanks: (KernelMark | null)[] }>(
      { op: "check_blanks", setup: this.setup, task, answers, judged },
      { checking: judged },
    );
    console.showResult(result?.run, { quietly: judged });
    const marks = result?.blanks.flatMap((mark, place) =>
      mark ? [[`line${place}`, fromKernel(mark, this)]] : [],
    );
    return marks && Object.fromEntries(marks);
  }

  protected async grade(): Promise<Verdict | undefined> {
    const typed = await this.blanks.grade(this.piece("[data-feedback]"));
    const lines = await this.runLines(true);
    return lines && gradeBlanks({ ...typed, ...lines });
  }

  protected override details({ marks }: Verdict): Node[] {
    const lines = (this.code?.targets ?? []).flatMap((target, place) => {
      const mark = marks?.[`line${place}`];
      const label = this.lines.length > 1 ? `The line for ${target}: ` : "";
      return mark && mark.status !== "right" ? [this.explain(mark, label)] : [];
    });
    return [...this.blanks.messages(marks, this.explain), ...lines];
  }

  protected drawWork(): void {
    // A blank keeps its mark until it is edited, so the others need not be remembered.
    if (this.verdict) this.judged = { answer: this.answer, marks: this.verdict.marks ?? {} };
    const textOf = ({ blanks, lines }: Answer, key: string) =>
      key.startsWith("line") ? lines[Number(key.slice(4))] : blanks[Number(key)];
    const { answer = this.answer, marks: earlier = {} } = this.judged ?? {};
    const unedited = Object.entries(earlier).filter(
      ([key]) => textOf(answer, key) === textOf(this.answer, key),
    );
    const marks = Object.fromEntries(unedited);
    this.blanks.draw(this.answer.blanks, marks, () => this.solutionOpen, false);
    for (const [place, line] of this.lines.entries()) {
      setValue(find<HTMLInputElement>(line, "input"), this.answer.lines[place]);
      echoLongLine(line);
      showMark(line, marks?.[`line${place}`]);
    }
  }
}
