// `projection`: holds the state, and asks the lesson's own Python for every number.
import { bringIntoView, make, type Point, prefersStill, set, setText } from "../../page/dom.ts";
import { brief } from "../../page/format.ts";
import { LivePicture } from "../live-picture.ts";
import { type Dataset, type Frame, type Names, type Survey, turnBetween, wrapped } from "./frame.ts";
import { Plane } from "./plane.ts";
import { angleText, drawReadouts } from "./readouts.ts";
import { steer } from "./steering.ts";

interface Answer {
  code: string;
  dataset: string;
  degrees: number;
  /** The points that the student has dragged, by their index. */
  moved: Record<number, Point>;
  tried: string;
  /** How many of the two lines have been named. */
  named: number;
}

const UNTRIED = "0".repeat(180);
const TURN_MS = 900;
const NEAR_DEGREES = 1.5;

export class Projection extends LivePicture<Answer, Dataset[], Frame> {
  protected readonly openOperation = "open_projection";
  private names!: Names;
  private plane!: Plane;
  private menu!: HTMLSelectElement;
  private cloud!: Dataset;
  private frame!: Frame;
  private survey!: Survey;
  /** The points that `survey` was computed for. */
  private surveyed = "";
  private picked = 0;
  private animation = 0;

  protected override mount(): void {
    super.mount();
    this.names = this.spec<{ names: Names }>().names;
    this.plane = new Plane(this.piece<SVGSVGElement>("[data-plane]"), this.names);
    this.menu = this.piece("[data-datasets]");
    this.menu.addEventListener("change", () => {
      this.answer = { ...this.fresh(), code: this.answer.code, dataset: this.menu.value };
      this.save();
      this.restore();
    });
    this.on("best", () => this.turnToBest());
    this.on("second", () => {
      this.update({ named: 2 });
      this.piece('[data-action="reset"]').focus({ preventScroll: true });
      bringIntoView(this.plane.svg);
    });
    new ResizeObserver(() => {
      if (!this.opening) return;
      this.plane.fit(this.cloud.frame);
      this.drawPicture();
    }).observe(this.plane.svg);
  }

  protected override numbers() {
    const rows = this.frame.points.map((point, index) => [...point, this.frame.scores[index]]);
    const caption = `With the line at ${angleText(this.frame.degrees)}`;
    return [{ caption, header: [this.names.x, this.names.y, "Place on the line"], rows }];
  }

  protected fresh(): Answer {
    return { code: this.originalCode, dataset: "", degrees: 0, moved: {}, tried: UNTRIED, named: 0 };
  }

  protected open(datasets: Dataset[]): void {
    if (!this.cloud) this.listen();
    cancelAnimationFrame(this.animation);
    this.cloud = datasets.find(({ name }) => name === this.answer.dataset) ?? (datasets[0] as Dataset);
    this.frame = this.cloud.frame;
    this.survey = this.cloud.frame.survey;
    this.surveyed = JSON.stringify(this.frame.points);
    this.picked = 0;
    this.menu.replaceChildren(...datasets.map(({ name }) => make("option", { value: name }, name)));
    this.menu.value = this.cloud.name;
    this.menu.hidden = datasets.length < 2;
    this.plane.fit(this.frame);
  }

  private listen(): void {
    this.numbersButton.disabled = false;
    steer(this.plane, {
      state: () => ({
        frame: this.frame,
        degrees: this.answer.degrees,
        points: this.points,
        picked: this.picked,
      }),
      turn: (degrees) => {
        cancelAnimationFrame(this.animation);
        this.turn(degrees);
      },
      move: (index, to) => this.change({ moved: { ...this.answer.moved, [index]: to } }),
      pick: (index) => {
        this.picked = index;
        this.drawPicture();
      },
      settle: () => this.update({}),
    });
  }

  private get points(): Point[] {
    return this.cloud.frame.points.map((point, index) => this.answer.moved[index] ?? point);
  }

  private turn(degrees: number): void {
    const from = this.answer.degrees;
    const to = from + turnBetween(from, degrees);
    const tried = [...this.answer.tried];
    for (let passed = Math.floor(Math.min(from, to)); passed < Math.max(from, to); passed++) {
      tried[wrapped(passed, 180)] = "1";
    }
    this.change({ degrees: wrapped(degrees, 360), tried: tried.join("") });
  }

  private turnToBest(): void {
    bringIntoView(this.plane.svg);
    const from = this.answer.degrees;
    const turn = turnBetween(from, this.survey.best);
    const started = performance.now();
    const step = () => {
      const part = prefersStill() ? 1 : Math.min(1, (performance.now() - started) / TURN_MS);
      this.turn(from + turn * (1 - (1 - part) ** 3));
      if (part < 1) {
        this.animation = requestAnimationFrame(step);
        return;
      }
      const hadFocus = document.activeElement === this.piece('[data-action="best"]');
      this.update({ named: Math.max(1, this.answer.named) });
      this.drawButtons(true);
      if (hadFocus)
        this.piece(`[data-action="${this.answer.named > 1 ? "reset" : "second"}"]`).focus({
          preventScroll: true,
        });
    };
    cancelAnimationFrame(this.animation);
    step();
  }

  protected frameRequest() {
    const { points } = this;
    const surveyed = JSON.stringify(points) !== this.surveyed;
    return { op: "project", points, degrees: this.answer.degrees, surveyed };
  }

  protected showFrame(frame: Frame): void {
    this.frame = frame;
    if (frame.survey) {
      this.survey = frame.survey;
      this.surveyed = JSON.stringify(frame.points);
    }
    this.drawPicture();
  }

  private offBest(degrees: number): number {
    return Math.abs(turnBetween(degrees, this.survey.best));
  }

  private drawButtons(atBest: boolean): void {
    const offerSecond = atBest && this.answer.named === 1;
    this.piece('[data-action="best"]').hidden = offerSecond;
    this.piece('[data-action="best"]').classList.toggle("primary", !this.answer.named);
    this.piece('[data-action="second"]').hidden = !offerSecond;
  }

  private remark(degrees: number): string {
    const { best, second } = this.names;
    const { named, tried } = this.answer;
    if (this.offBest(degrees) > NEAR_DEGREES || degrees !== this.frame.degrees) return "";
    if (this.offBest(degrees) > 1e-6 || !named)
      return tried === UNTRIED ? "" : "Very close to the best angle.";
    if (named === 1) return `This is ${best}: no other line keeps more.`;
    return `Along ${second}, at right angles, lies the other ${brief(this.frame.lost)}.`;
  }

  protected drawPicture(): void {
    const { frame, picked } = this;
    // Before Python is ready the line follows the student alone. After, it moves with its numbers.
    const degrees = this.canCompute ? frame.degrees : this.answer.degrees;
    const atBest = this.answer.named > 0 && this.offBest(degrees) < 1e-6;
    drawReadouts(this, frame, this.survey, this.answer.tried);
    this.plane.draw(frame, degrees, { best: atBest, second: atBest && this.answer.named > 1 }, picked);
    this.drawButtons(this.offBest(this.answer.degrees) < 1e-6);
    const kept = degrees === frame.degrees ? `, variance kept ${brief(frame.variance)}` : "";
    set(this.plane.layer("handle"), {
      "aria-valuenow": Number(wrapped(degrees, 180).toFixed(2)),
      "aria-valuetext": angleText(degrees) + kept,
    });
    const place = `Point ${picked + 1} of ${frame.points.length}, at ${frame.points[picked]?.map(brief).join(", ")}`;
    set(this.plane.layer("picked"), { "aria-label": `${place}. Arrow keys move it. Enter picks the next.` });
    setText(this.piece("[data-feedback]"), this.remark(degrees));
    this.dataset.state = this.answer.named ? "done" : "open";
  }
}
