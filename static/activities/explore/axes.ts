// Places things on a drawn figure. Plotly has no public way to do so, and tests pin what is used here.
import { clamp, type Point } from "../../page/dom.ts";

export interface Axis {
  _offset: number;
  _length: number;
  l2p(value: number): number;
  p2l(pixels: number): number;
}

export type Plot = HTMLElement & {
  _fullLayout?: { xaxis?: Axis; yaxis?: Axis };
  _fullData?: { x?: ArrayLike<number>; y?: ArrayLike<number>; customdata?: number[] }[];
  on?(name: string, listener: (event: { points: { customdata?: unknown }[] }) => void): void;
};

/** Puts an element beside the figure over a place in its data, and says whether that place is in view. */
export function placeOver(plot: Plot | undefined, element: HTMLElement, [x, y]: Point): boolean {
  const { xaxis, yaxis } = plot?._fullLayout ?? {};
  if (!xaxis || !yaxis) return false;
  const [left, top] = [clamp(xaxis.l2p(x), 0, xaxis._length), clamp(yaxis.l2p(y), 0, yaxis._length)];
  element.style.left = `${xaxis._offset + left}px`;
  element.style.top = `${yaxis._offset + top}px`;
  return left === xaxis.l2p(x) && top === yaxis.l2p(y);
}
