// Shows one slide at a time, and keeps the address, the buttons and the stored position in step.
import { all, clamp, find, set, setText } from "../page/dom.ts";
import { dismissNotices } from "../page/notices.ts";
import { store } from "../progress/current.ts";
import { directionOf } from "./keys.ts";

export class Slides extends EventTarget {
  readonly all = all(document, "section[data-slide]");
  index = -1;
  private readonly lesson: string;
  private readonly bar = find(document, "nav.bottom");

  constructor(lesson: string) {
    super();
    this.lesson = lesson;
  }

  get current(): HTMLElement {
    return this.all[this.index] as HTMLElement;
  }

  /** The summary is not one of the lesson's slides, here or on the home page. */
  get place(): string {
    return "summary" in this.current.dataset ? "Summary" : `${this.index + 1} / ${this.all.length - 1}`;
  }

  start(): void {
    for (const slide of this.all) slide.hidden = true;
    document.documentElement.dataset.started = "";
    history.scrollRestoration = "manual";
    // After a reload the slide may have a new heading, and so a new id, but it has the same place.
    const before = Number(history.state?.index) || 0;
    const stored = store.get("position", this.lesson)?.slide;
    this.show(
      this.indexOf(this.linked) ?? this.indexOf(stored) ?? Math.min(before, this.all.length - 1),
      false,
    );
    // Back must return to this slide, not to an address that means "wherever I was last".
    if (this.indexOf(this.linked) === undefined)
      history.replaceState(history.state, "", `#${this.current.dataset.slide}`);
    addEventListener("hashchange", () => this.show(this.indexOf(this.linked) ?? this.index));
    find(this.bar, '[data-action="next"]').addEventListener("click", () => this.step(1));
    find(this.bar, '[data-action="previous"]').addEventListener("click", () => this.step(-1));
    const states = { subtree: true, attributeFilter: ["data-state"] };
    new MutationObserver(() => this.drawNext()).observe(find(document, "main"), states);
    addEventListener("keydown", (event) => this.onKey(event));
    store.onChange((table) => table === "setting" && this.drawBar());
  }

  private get linked(): string {
    return new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "";
  }

  private indexOf(id: string | undefined): number | undefined {
    if (!id) return undefined;
    const holder = document.getElementById(id)?.closest("[data-slide]");
    const index = this.all.findIndex((s) => s === holder || s.dataset.slide === id || s.dataset.alias === id);
    return index < 0 ? undefined : index;
  }

  private onKey(event: KeyboardEvent): void {
    const direction = directionOf(event);
    if (!direction) return;
    // Space and the page keys scroll first, as long as there is more of the slide to see.
    const room = direction > 0 ? document.documentElement.scrollHeight - innerHeight - scrollY : scrollY;
    if (!event.key.startsWith("Arrow") && room > 4) return;
    event.preventDefault();
    this.step(direction);
  }

  neighbour(direction: number): HTMLElement | undefined {
    let index = this.index + direction;
    while (store.get("setting", "core-only") && this.all[index]?.hasAttribute("data-optional"))
      index += direction;
    return this.all[index];
  }

  /** A listener that has something of its own to do first cancels the `step` event. */
  step(direction: number): void {
    if (!this.dispatchEvent(new CustomEvent("step", { detail: direction, cancelable: true }))) return;
    const slide = this.neighbour(direction);
    if (slide) this.go(slide);
  }

  go(slide: HTMLElement): void {
    const index = this.all.indexOf(slide);
    history.pushState({ index }, "", `#${slide.dataset.slide}`);
    this.show(index);
  }

  private show(index: number, focus = true): void {
    if (index !== this.index) {
      if (this.index >= 0) this.current.hidden = true;
      dismissNotices();
      this.index = index;
      this.current.hidden = false;
      const slide = this.current.dataset.slide ?? "";
      store.put("position", this.lesson, { lesson: this.lesson, slide, time: store.now() });
      if (history.state?.index !== index) history.replaceState({ index }, "");
      this.drawBar();
      this.dispatchEvent(new Event("change"));
      scrollTo(0, 0);
    }
    if (focus) find(this.current, "h2").focus({ preventScroll: true });
  }

  /** Next is the obvious action only when the slide has no other. */
  private drawNext(): void {
    const waiting = this.current.querySelector(
      '.activity:is([data-state="open"], [data-state="wrong"]:not([data-committed]))',
    );
    find(this.bar, '[data-action="next"]').classList.toggle(
      "primary",
      !waiting && Boolean(this.neighbour(1)),
    );
  }

  private drawBar(): void {
    this.drawNext();
    setText(find(this.bar, "[data-place]"), this.place);
    find<HTMLButtonElement>(this.bar, '[data-action="previous"]').disabled = !this.neighbour(-1);
    find<HTMLButtonElement>(this.bar, '[data-action="next"]').disabled = !this.neighbour(1);
    const track = set(find(this.bar, "[data-track]"), {
      "aria-valuenow": Math.min(this.index + 1, this.all.length - 1),
    });
    let before = 0;
    for (const part of all(track, "span")) {
      const length = Number(part.style.flexGrow);
      part.style.setProperty("--done", String(clamp((this.index + 1 - before) / length, 0, 1)));
      before += length;
    }
  }
}
