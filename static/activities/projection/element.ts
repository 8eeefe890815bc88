// `projection`: holds the state, and asks the lesson's own Python for every number.
import { make, type Point, prefersStill, set, setText } from "../../page/dom.ts";
import { brief } from "../../page/format.ts";
import { LivePicture } from "../live-picture.ts";
import { type Answer, checksum, switched, turned, UNTOUCHED } from "./answer.ts";
import {
  apart,
  type Dataset,
  FEW,
  type Frame,
  type Names,
  type Survey,
  turnBetween,
  wrapped,
} from "./frame.ts";
import { Plane } from "./plane.ts";
import { angleText, drawReadouts } from "./readouts.ts";
import { isAtPeak, NEAR, remarkOn } from "./remarks.ts";
import { steer } from "./steering.ts";

const TURN_MS = 900;
const PICKED = "Drag the ringed point to move it.";
const PUT_BACK = "The data has changed, so every point is where the code puts it.";

export class Projection extends LivePicture<Answer, Dataset[], Frame> {
  protected readonly openOperation = "open_projection";
  private names!: Names;
  private plane!: Plane;
  private menu!: HTMLSelectElement;
  private cloud!: Dataset;
  /** The checksum of the cloud as the code gives it. */
  private data = "";
  private frame!: Frame;
  private survey!: Survey;
  /** The points that `survey` was computed for. */
  private surveyed = "";
  private picked = 0;
  private ringed = false;
  private turnedBy?: "hand" | "button";
  private animation = 0;

  protected override mount(): void {
    super.mount();
    this.names = this.spec<{ names: Names }>().names;
    this.plane = new Plane(this.piece<SVGSVGElement>("[data-plane]"), this.names);
    this.menu = this.piece("[data-datasets]");
    this.menu.addEventListener("change", () => {
      this.update(switched(this.answer, this.cloud.name, this.menu.value));
      this.reopen();
    });
    this.on("best", () => this.turnToBest(1));
    this.on("second", () => this.turnToBest(2));
    new ResizeObserver(() => {
      if (!this.opening) return;
      this.plane.fit(this.cloud.frame);
      this.drawPicture();
    }).observe(this.plane.svg);
  }

  protected override numbers() {
    const { points, scores, degrees } = this.frame;
    const columns: [string, number[]][] = [
      [this.names.x, points.map(([x]) => x)],
      [this.names.y, points.map(([, y]) => y)],
      ["Place on the line", scores],
    ];
    return [{ caption: `With the line at ${angleText(degrees)}`, columns }];
  }

  protected fresh(): Answer {
    return { ...UNTOUCHED, code: this.originalCode, dataset: "", aside: {} };
  }

  protected open(datasets: Dataset[]): void {
    if (!this.cloud) this.listen();
    cancelAnimationFrame(this.animation);
    const chosen = datasets.find(({ name }) => name === this.answer.dataset);
    this.cloud = chosen ?? (datasets[0] as Dataset);
    this.frame = this.cloud.frame;
    this.survey = this.cloud.frame.survey;
    this.surveyed = JSON.stringify(this.frame.points);
    this.data = checksum(this.frame.points);
    if (chosen || !this.answer.dataset) this.answer.movedIn ||= this.data;
    this.picked = 0;
    this.ringed = false;
    this.turnedBy = undefined;
    this.menu.replaceChildren(...datasets.map(({ name }) => make("option", { value: name }, name)));
    this.menu.value = this.cloud.name;
    this.menu.hidden = datasets.length < 2;
    this.plane.fit(this.frame);
  }

  private listen(): void {
    this.numbersButton.disabled = false;
    steer(this.plane, {
      state: () => {
        const { points, picked, ringed } = this;
        return { centre: this.frame.centre, degrees: this.answer.degrees, points, picked, ringed };
      },
      turn: (degrees) => {
        cancelAnimationFrame(this.animation);
        this.turnedBy = "hand";
        this.turn(degrees);
      },
      move: (index, to) => {
        this.turnedBy = undefined;
        this.change({ moved: { ...this.moved, [index]: to }, movedIn: this.data });
      },
      pick: (index) => {
        this.picked = index;
        this.ringed = this.frame.points.length > FEW;
        this.drawPicture();
      },
      settle: () => this.settle(),
      letGo: () => {
        const { degrees } = this.answer;
        const { peak } = this.survey;
        const near = peak !== null && this.surveyHolds && apart(degrees, peak) <= NEAR;
        if (near) this.turn(degrees + turnBetween(degrees, peak));
        this.settle();
      },
    });
  }

  /** A move belongs to the data that it was made in, so it never overrides an edit to the code. */
  private get moved(): Answer["moved"] {
    return this.answer.movedIn === this.data ? this.answer.moved : {};
  }

  private get points(): Point[] {
    const { moved } = this;
    return this.cloud.frame.points.map((point, index) => moved[index] ?? point);
  }

  private get surveyHolds(): boolean {
    return JSON.stringify(this.points) === this.surveyed;
  }

  private get atPeak(): boolean {
    return this.surveyHolds && isAtPeak(this.answer.degrees, this.survey);
  }

  private turn(degrees: number): void {
    this.ringed = false;
    this.change(turned(this.answer, degrees));
  }

  /** Saves the state. A student who has brought the line to the peak has found it. */
  private settle(): void {
    const found = this.turnedBy === "hand" && this.atPeak;
    this.update({ named: Math.max(this.answer.named, Number(found)) });
  }

  /** Turns to where `best_degrees` says, and names that many lines. */
  private turnToBest(lines: number): void {
    this.reveal(this.plane.svg, this.piece('[data-action="best"]'));
    cancelAnimationFrame(this.animation);
    this.turnedBy = "button";
    const from = this.answer.degrees;
    const turn = lines > 1 && this.atPeak ? 0 : turnBetween(from, this.survey.best);
    const started = performance.now();
    const step = () => {
      const part = prefersStill() || !turn ? 1 : Math.min(1, (performance.now() - started) / TURN_MS);
      this.turn(from + turn * (1 - (1 - part) ** 3));
      if (part < 1) this.animation = requestAnimationFrame(step);
      else this.update({ named: Math.max(lines, this.answer.named) });
    };
    step();
  }

  protected frameRequest() {
    return { op: "project", points: this.points, degrees: this.answer.degrees, surveyed: !this.surveyHolds };
  }

  protected showFrame(frame: Frame): void {
    this.frame = frame;
    if (frame.survey) {
      this.survey = frame.survey;
      this.surveyed = JSON.stringify(frame.points);
    }
    this.drawPicture();
  }

  private remark(): string {
    if (this.ringed) return PICKED;
    const { named, moved } = this.answer;
    const overruled = !this.turnedBy && moved !== this.moved && Object.keys(moved).length;
    return overruled
      ? PUT_BACK
      : remarkOn(this.frame, this.survey, this.names, { named, turnedBy: this.turnedBy });
  }

  protected drawPicture(): void {
    const { frame, picked, ringed, answer } = this;
    // Before Python is ready the plane follows the student alone. After, it moves with its numbers.
    const { degrees, points } = this.canCompute ? frame : { degrees: answer.degrees, points: this.points };
    const behind = !this.canCompute && (degrees !== frame.degrees || String(points) !== String(frame.points));
    const named = !behind && isAtPeak(degrees, this.survey) ? answer.named : 0;
    const homes = this.cloud.frame.points.filter((_, index) => index in this.moved);
    const scores = behind ? [] : frame.scores;
    drawReadouts(this, frame, this.survey, answer.tried);
    this.plane.draw({ degrees, points, homes, scores, centre: frame.centre, named, picked, ringed });
    this.toggleAttribute("data-behind", behind);
    this.piece('[data-action="best"]').classList.toggle("primary", !answer.named);
    this.piece('[data-action="second"]').classList.toggle("primary", answer.named === 1);
    set(this.plane.layer("handle"), {
      "aria-valuenow": Number(wrapped(degrees, 180).toFixed(2)),
      "aria-valuetext": angleText(degrees) + (behind ? "" : `, variance kept ${brief(frame.variance)}`),
    });
    const place = `Point ${picked + 1} of ${points.length}, at ${points[picked]?.map(brief).join(", ")}`;
    set(this.plane.layer("picked"), { "aria-label": `${place}. Arrow keys move it. Enter picks the next.` });
    setText(this.piece("[data-feedback]"), behind ? "" : this.remark());
    this.dataset.state = [answer, ...Object.values(answer.aside)].some((each) => each.named)
      ? "done"
      : "open";
  }
}
