// What `buckets` and `order` share: moving cards without losing focus, and dragging them.
import type { MakeDraggable } from "../late/dragging.ts";
import { onceVisible } from "../page/dom.ts";
import { loadScript } from "../page/loader.ts";

export const keyOf = (card: Element): string => card.getAttribute("data-key") ?? "";

/** Puts exactly these cards in the list, touching it only if they are not there already. */
export function arrange(list: HTMLElement, cards: HTMLElement[]): void {
  const now = [...list.children].filter((child) => child.matches(".card"));
  if (now.length === cards.length && now.every((card, place) => card === cards[place])) return;
  const focused = document.activeElement;
  list.append(...cards);
  if (focused instanceof HTMLElement && list.contains(focused)) focused.focus();
}

export function enableDragging(activity: HTMLElement, lists: HTMLElement[], onDrop: () => void): void {
  onceVisible(activity, async () => {
    // If it does not load, the cards' buttons still do everything.
    const makeDraggable = await loadScript<MakeDraggable>("dragging.js", "slateworkDragging").catch(() => {});
    makeDraggable?.(lists, activity.id, onDrop);
    activity.dataset.draggable = String(Boolean(makeDraggable));
  });
}
