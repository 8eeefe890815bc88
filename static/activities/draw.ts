import type { Point } from "../page/dom.ts";
import { counted } from "../page/format.ts";
import type { Verdict } from "../progress/log.ts";
import { type Commitment, Committed } from "./committed.ts";
import { anchorOf, drawShape, type Shape } from "./shapes.ts";

interface Answer extends Commitment {
  shapes: Shape[];
}

/** Pen points nearer than this add nothing that the eye can see, only bytes to store. */
const PEN_STEP = 3;
const SHORTEST_ARROW = 12;

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Draw extends Committed<Answer> {
  private sheet!: SVGSVGElement;
  private label!: HTMLInputElement;
  private tool: Shape["type"] = "pen";
  /** The shape under the pointer. An arrow also waits here between the taps on its two ends. */
  private growing?: Shape;
  private preview?: SVGElement;

  protected override mount(): void {
    super.mount();
    this.sheet = this.piece<SVGSVGElement>("[data-sheet]");
    this.label = this.piece("[data-label]");
    this.on("tool", ({ value }) => {
      this.tool = value as Shape["type"];
      this.growing = undefined;
      this.draw();
    });
    this.on("undo", () => this.update({ shapes: this.answer.shapes.slice(0, -1) }));
    this.sheet.addEventListener("pointerdown", (event) => this.begin(event));
    this.sheet.addEventListener("pointermove", (event) => this.extend(event));
    this.sheet.addEventListener("pointerup", (event) => this.end(event));
    // The sheet takes no focus, or a press on it would close the label that its release opens.
    this.sheet.addEventListener("mousedown", (event) => event.preventDefault());
    this.label.addEventListener("input", () => {
      const { shapes } = this.answer;
      this.update({ shapes: shapes.with(-1, { ...shapes.at(-1), label: this.label.value } as Shape) });
    });
    this.label.addEventListener("blur", () => this.closeLabel());
    this.label.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      this.piece(`[value="${this.tool}"]`).focus();
    });
  }

  protected fresh(): Answer {
    return { text: "", committed: false, shapes: [] };
  }

  protected override textOf({ shapes, text }: Answer): string {
    return shapes.length ? `A drawing of ${counted(shapes.length, "mark")}\n${text}` : text;
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.sheet.getScreenCTM()?.inverse());
    return [Math.round(x), Math.round(y)];
  }

  private begin(event: PointerEvent): void {
    if (this.answer.committed || event.button) return;
    this.label.blur();
    this.sheet.setPointerCapture(event.pointerId);
    const at = this.pointOf(event);
    if (this.tool === "pen") this.growing = { type: "pen", points: [at] };
    else if (this.tool === "text") this.growing = { type: "text", points: [at], label: "" };
    else this.growing ??= { type: "arrow", points: [at, at], label: "" };
    this.extend(event);
  }

  private extend(event: PointerEvent): void {
    const shape = this.growing;
    if (!shape) return;
    const at = this.pointOf(event);
    if (shape.type === "arrow") shape.points[1] = at;
    if (shape.type === "pen" && distance(at, shape.points.at(-1) ?? at) >= PEN_STEP) shape.points.push(at);
    this.preview?.remove();
    this.preview = this.sheet.appendChild(drawShape(shape));
  }

  private end(event: PointerEvent): void {
    this.extend(event);
    const shape = this.growing;
    if (!shape || (shape.type === "arrow" && distance(...shape.points) < SHORTEST_ARROW)) return;
    this.growing = undefined;
    this.update({ shapes: [...this.answer.shapes, shape] });
    if (shape.type === "pen") return;
    const [x, y] = anchorOf(shape);
    const { width, height } = this.sheet.viewBox.baseVal;
    this.label.style.setProperty("--x", `${(100 * x) / width}%`);
    this.label.style.setProperty("--y", `${(100 * y) / height}%`);
    this.label.value = "";
    this.label.hidden = false;
    this.label.focus();
  }

  private closeLabel(): void {
    this.label.hidden = true;
    const shapes = this.answer.shapes.filter((shape) => shape.type !== "text" || shape.label.trim());
    if (shapes.length < this.answer.shapes.length) this.update({ shapes });
  }

  protected grade(): Verdict {
    const { shapes, text } = this.answer;
    return this.commit(!shapes.length && !text.trim() && "Draw something first, or describe it in words.");
  }

  protected override drawWork(): void {
    super.drawWork();
    const { shapes, committed, text } = this.answer;
    this.sheet.replaceChildren(...shapes.map(drawShape));
    this.piece(".tools").hidden = committed;
    this.piece(".sketch").hidden = committed && !shapes.length;
    this.piece(".writing").hidden = committed && !text;
    for (const choice of this.pieces<HTMLButtonElement>('[data-action="tool"]')) {
      choice.ariaPressed = String(choice.value === this.tool);
    }
  }
}
