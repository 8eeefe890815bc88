// The cloud, the line and each point's drop onto it, to equal scales.
import { clamp, find, type Point, set, setText, svg } from "../../page/dom.ts";
import { brief } from "../../page/format.ts";
import { dots, FEW, type Frame, type Names, reachOf, ticks } from "./frame.ts";

const MARGIN = { bottom: 38, edge: 20, handle: 22 };

export interface Scene {
  degrees: number;
  points: Point[];
  /** Where the code puts the points that the student has moved. */
  homes: Point[];
  /** Each point's place along the line, unless Python has yet to work that out. */
  scores: number[];
  centre: Point;
  /** How many of the two lines to name. */
  named: number;
  picked: number;
  /** Whether the picked point shows its ring even without the keyboard's focus. */
  ringed: boolean;
}

export class Plane {
  readonly svg: SVGSVGElement;
  private readonly names: Names;
  private middle: Point = [0, 0];
  private scale = 1;
  private size: Point = [0, 0];
  private origin: Point = [0, 0];
  private radius = 0;
  private left = 0;

  constructor(element: SVGSVGElement, names: Names) {
    this.svg = element;
    this.names = names;
  }

  layer(name: string): SVGElement {
    return find<SVGElement>(this.svg, `[data-layer="${name}"]`);
  }

  toScreen = ([x, y]: Point): Point => [
    this.origin[0] + (x - this.middle[0]) * this.scale,
    this.origin[1] - (y - this.middle[1]) * this.scale,
  ];

  private toData([x, y]: Point): Point {
    return [
      this.middle[0] + (x - this.origin[0]) / this.scale,
      this.middle[1] - (y - this.origin[1]) / this.scale,
    ];
  }

  pointer({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.svg.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The place in the data under a point on the screen, kept inside the picture. */
  within([x, y]: Point): Point {
    const [width, height] = this.size;
    const place = this.toData([clamp(x, this.left, width - 8), clamp(y, 8, height - MARGIN.bottom)]);
    const digits = Math.max(0, Math.ceil(Math.log10(this.scale)));
    return place.map((value) => Number(value.toFixed(digits))) as Point;
  }

  /** Fits the axes to a data set as it first was, so that they hold still while points are dragged. */
  fit(opening: Frame): void {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width) return;
    const [right, foot] = [width, height - MARGIN.bottom];
    // The left margin makes room for the axis's title beside its longest number.
    const [middle, reach] = [opening.centre[1], reachOf(opening)];
    const lengths = ticks(middle - reach, middle + reach, foot / 42).map((value) => brief(value).length);
    this.left = 19 + 7 * Math.max(3, ...lengths);
    this.size = [width, height];
    this.middle = opening.centre;
    this.origin = [(this.left + right) / 2, foot / 2];
    this.radius = Math.min(right - this.left, foot) / 2 - MARGIN.edge;
    // The handle circles outside the points, where there is room for that.
    this.scale = Math.max(this.radius - MARGIN.handle, 0.85 * this.radius) / reach;
    const [[x0, y0], [x1, y1]] = [this.toData([this.left, foot]), this.toData([right, 0])];
    const count = (span: number) => (span * this.scale) / 42;
    const marks = [
      ...ticks(x0, x1, count(x1 - x0)).flatMap((value) => {
        const [x] = this.toScreen([value, 0]);
        const label = svg(
          "text",
          { x, y: foot + 16, "text-anchor": "middle" },
          x < right - 12 ? brief(value) : "",
        );
        return [svg("line", { x1: x, x2: x, y1: 0, y2: foot }), label];
      }),
      ...ticks(y0, y1, count(y1 - y0)).flatMap((value) => {
        const [, y] = this.toScreen([0, value]);
        const label = svg(
          "text",
          { x: this.left - 6, y: y + 4, "text-anchor": "end" },
          y > 8 ? brief(value) : "",
        );
        return [svg("line", { x1: this.left, x2: right, y1: y, y2: y }), label];
      }),
    ];
    const title = { "text-anchor": "middle" };
    this.layer("grid").replaceChildren(
      ...marks,
      svg("text", { ...title, x: this.origin[0], y: height - 4 }, this.names.x),
      svg("text", { ...title, transform: `translate(11 ${this.origin[1]}) rotate(-90)` }, this.names.y),
    );
  }

  draw(scene: Scene): void {
    const { degrees, named, picked } = scene;
    const [cx, cy] = this.toScreen(scene.centre);
    const along = (pixels: number, turn = 0): Point => {
      const radians = ((degrees + turn) * Math.PI) / 180;
      return [cx + pixels * Math.cos(radians), cy - pixels * Math.sin(radians)];
    };
    const stroke = (name: string, turn: number) => {
      const [[x1, y1], [x2, y2]] = [along(-this.radius - 14, turn), along(this.radius + 14, turn)];
      return set(this.layer(name), { x1, y1, x2, y2 });
    };
    const label = (name: string, text: string, [x, y]: Point) =>
      setText(set(this.layer(name), { x, y }), text);
    const points = scene.points.map(this.toScreen);
    const feet = scene.scores.map((score) => along(score * this.scale));

    this.svg.classList.toggle("many", points.length > FEW);
    stroke("line", 0);
    stroke("second", 90).classList.toggle("shown", named > 1);
    label("best-name", named ? this.names.best : "", along(0.9 * this.radius, 190));
    label("second-name", named > 1 ? this.names.second : "", along(0.9 * this.radius, 100));
    set(this.layer("points"), { d: dots(points) });
    set(this.layer("homes"), { d: dots(scene.homes.map(this.toScreen)) });
    set(this.layer("feet"), { d: dots(feet) });
    set(this.layer("drops"), { d: feet.map((foot, index) => `M${points[index]}L${foot}`).join("") });
    set(this.layer("centre"), { cx, cy });
    // A moved centre can push the end of the line out of the picture, and the handle must stay in it.
    const inside = ([x, y]: Point) =>
      x > this.left && x < this.size[0] - 16 && y > 16 && y < this.size[1] - 16;
    const reach = [1, 0.8, 0.6, 0.4].map((share) => along(share * this.radius)).find(inside) ?? along(30);
    set(this.layer("handle"), { transform: `translate(${reach}) rotate(${-degrees})` });
    const [px = 0, py = 0] = points[picked] ?? [];
    set(this.layer("picked"), { cx: px, cy: py }).classList.toggle("shown", scene.ringed);
  }
}
