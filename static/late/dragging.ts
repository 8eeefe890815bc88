// Dragging for cards. It is an extra: every card also moves by buttons, for keys and taps.

import Sortable from "sortablejs";
import { prefersStill } from "../page/dom.ts";

function makeDraggable(lists: HTMLElement[], group: string, onDrop: () => void): void {
  for (const list of lists) {
    Sortable.create(list, {
      group,
      draggable: ".card",
      filter: ".button",
      preventOnFilter: false,
      animation: prefersStill() ? 0 : 160,
      // Sortable's own dragging, unlike the browser's, starts from a button in every browser.
      forceFallback: true,
      fallbackTolerance: 4,
      // A finger that moves at once is scrolling the page.
      delay: 150,
      delayOnTouchOnly: true,
      onEnd: onDrop,
    });
  }
}

export type MakeDraggable = typeof makeDraggable;
Object.assign(window, { slateworkDragging: makeDraggable });
