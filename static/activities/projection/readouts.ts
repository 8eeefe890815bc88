// The bar, the number line and the curve beside the plane.
import { clamp, find, setText, svg } from "../../page/dom.ts";
import { brief, fixed } from "../../page/format.ts";
import { dots, FEW, type Frame, reachOf, type Survey, ticks, wrapped } from "./frame.ts";

const INSET = 14;

export function angleText(degrees: number): string {
  return `${Number(wrapped(degrees, 180).toFixed(1))}°`;
}

function drawBar(root: HTMLElement, { variance, lost, total, degrees }: Frame): void {
  const share = total ? variance / total : 0;
  const texts = {
    variance: brief(variance),
    lost: brief(Math.abs(lost) < 1e-9 * total ? 0 : lost),
    total: brief(total),
    share: `${fixed(100 * share, 1)}%`,
    degrees: angleText(degrees),
  };
  for (const [name, text] of Object.entries(texts)) setText(find(root, `[data-value="${name}"]`), text);
  find(root, "[data-kept]").style.width = `${100 * clamp(share, 0, 1)}%`;
}

function drawNumberLine(area: SVGElement, width: number, frame: Frame): void {
  const reach = 1.05 * reachOf(frame);
  const x = (score: number) => width / 2 + (score / reach) * (width / 2 - INSET);
  area.classList.toggle("many", frame.scores.length > FEW);
  area.replaceChildren(
    svg("line", { class: "rail", x1: 0, x2: width, y1: 14, y2: 14 }),
    ...ticks(-reach, reach, width / 44).flatMap((value) => [
      svg("line", { class: "tick", x1: x(value), x2: x(value), y1: 14, y2: 24 }),
      svg("text", { x: x(value), y: 38, "text-anchor": "middle" }, brief(value)),
    ]),
    svg("path", { class: "feet", d: dots(frame.scores.map((score) => [x(score), 14])) }),
  );
}

/** `tried` has one character for each whole degree, and "1" where the line has been. */
function drawCurve(area: SVGElement, width: number, frame: Frame, { curve }: Survey, tried: string): void {
  const [top, foot] = [18, area.getBoundingClientRect().height - 20];
  const x = (degrees: number) => INSET + (degrees / 180) * (width - 2 * INSET - 4);
  const y = (variance: number) => foot - (variance / (frame.total || 1)) * (foot - top);
  const between = (degrees: number) => {
    const place = (degrees / 180) * (curve.length - 1);
    const [before = 0, after = before] = curve.slice(Math.floor(place));
    return before + (after - before) * (place % 1);
  };
  const stretches = [...tried.matchAll(/1+/g)].flatMap(({ index, 0: run }) => {
    const angles = Array.from({ length: run.length + 1 }, (_, step) => index + step);
    const edge = angles.map((degrees) => `${x(degrees)} ${y(between(degrees))}`).join("L");
    const under = `M${x(index)} ${foot}L${edge}L${x(index + run.length)} ${foot}Z`;
    return [svg("path", { class: "under", d: under }), svg("path", { class: "curve", d: `M${edge}` })];
  });
  const now = x(wrapped(frame.degrees, 180));
  area.replaceChildren(
    svg("line", { class: "rail", x1: x(0), x2: x(180), y1: foot, y2: foot }),
    svg("line", { class: "ceiling", x1: x(0), x2: x(180), y1: top, y2: top }),
    svg("text", { x: x(180), y: top - 6, "text-anchor": "end" }, "total"),
    ...[0, 45, 90, 135, 180].map((at) =>
      svg("text", { x: x(at), y: foot + 16, "text-anchor": "middle" }, `${at}°`),
    ),
    ...stretches,
    svg("line", { class: "lost", x1: now, x2: now, y1: top, y2: y(frame.variance) }),
    svg("line", { class: "curve", x1: now, x2: now, y1: foot, y2: y(frame.variance) }),
    svg("circle", { cx: now, cy: y(frame.variance), r: 5 }),
  );
}

export function drawReadouts(root: HTMLElement, frame: Frame, survey: Survey, tried: string): void {
  const curve = find<SVGElement>(root, "[data-curve]");
  const width = curve.clientWidth;
  if (width) {
    drawCurve(curve, width, frame, survey, tried);
    drawNumberLine(find<SVGElement>(root, "[data-number-line]"), width, frame);
  }
  drawBar(root, frame);
}
