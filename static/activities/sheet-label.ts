// A label on a sketch, wrapped and moved until all of it is on the sheet.
import { clamp, make, type Point, svg } from "../page/dom.ts";

const [WIDTH, HEIGHT] = [800, 520];
const MARGIN = 6;
const ROOM = WIDTH - 2 * MARGIN;
const LEADING = 1.25;
/** A word, or as much of a long one as always fits on a line. */
const PIECE = /\S{1,18}\s*/gu;

let ruler: CanvasRenderingContext2D | undefined;

function widthOf(text: string, size: number): number {
  ruler ??= make("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function wrap(text: string, size: number): string[] {
  const lines: string[] = [];
  for (const piece of text.replace(/\s+/g, " ").match(PIECE) ?? []) {
    const longer = (lines.at(-1) ?? "") + piece;
    if (lines.length && widthOf(longer.trim(), size) <= ROOM) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

export function drawLabel(text: string, [x, y]: Point): SVGElement {
  // The sheet shrinks with the screen, so its letters grow to stay legible.
  const size = clamp(46 - 0.035 * innerWidth, 20, 34);
  const lines = wrap(text, size);
  const widths = lines.map((line) => Math.min(ROOM, widthOf(line, size)));
  const inside = (centre: number, extent: number, limit: number) =>
    clamp(centre, MARGIN + extent / 2, limit - MARGIN - extent / 2);
  const across = inside(x, Math.max(0, ...widths), WIDTH);
  const down = inside(y, lines.length * LEADING * size, HEIGHT);
  const drawn = lines.map((line, place) => {
    const at = { x: across, y: down + (place - (lines.length - 1) / 2) * LEADING * size };
    // The length holds the line to what was measured, also if the font arrives afterwards.
    return svg("text", { ...at, textLength: widths[place] ?? 0, lengthAdjust: "spacingAndGlyphs" }, line);
  });
  return svg("g", { "font-size": size }, ...drawn);
}
