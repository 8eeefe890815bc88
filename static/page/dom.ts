// Small helpers over the DOM. Text only ever goes in as text.
import { view } from "./view.ts";

type Child = Node | string;
type Attributes = Record<string, string | number>;

export function find<T extends Element = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function all<T extends Element = HTMLElement>(root: ParentNode, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function set<T extends Element>(element: T, attributes: Attributes): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = make("button", { type: "button", class: "button small" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A press on a panel's own button is not a press outside it, so a double click does not close it again. */
export const opens = (panel: string): Attributes => ({ popovertarget: panel, popovertargetaction: "show" });

/** Leaves a field alone when it is right already, so that the caret stays where it is. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement, value = ""): void {
  if (field.value !== value) field.value = value;
}

/** Leaves a live region alone when its text is the same, so that it is not announced again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function whenParsed(then: () => void): void {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", then);
  else then();
}

export function onceVisible(element: Element, then: () => void): void {
  // All of a handout must be there when it is printed.
  if (view === "handout") {
    queueMicrotask(then);
    return;
  }
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      then();
    },
    { rootMargin: "100%" },
  );
  observer.observe(element);
}

export const prefersStill = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Scrolls until `must` shows, and on to the end of `also` as far as that leaves the top of `keep` showing. */
export function bringIntoView(must: Element, also: Element = must, keep: Element = must): void {
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(document.documentElement);
  const room = (element: Element) =>
    element.getBoundingClientRect().top - Number.parseFloat(scrollPaddingTop);
  const need = (element: Element) =>
    element.getBoundingClientRect().bottom + Number.parseFloat(scrollPaddingBottom) - innerHeight;
  const top = Math.min(room(must), Math.max(0, need(must), Math.min(need(also), room(keep))));
  scrollBy({ top, behavior: prefersStill() ? "instant" : "smooth" });
}

/** Text in which `backticks` mark code. */
export function withCode(text = ""): Child[] {
  return text.split(/`([^`]+)`/).map((piece, place) => (place % 2 ? make("code", {}, piece) : piece));
}

/** Hands the student a file made in the page. */
export function saveFile(name: string, text: string, type: string): void {
  const url = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

export type Point = [x: number, y: number];

export const ARROWS: Record<string, Point> = {
  ArrowRight: [1, 0],
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
