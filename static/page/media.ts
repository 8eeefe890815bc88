// Video and sound in a lesson's text. A hosted video is a link until it is pressed, and nothing plays on
// once its slide has gone.
import { all, make } from "./dom.ts";
import { view } from "./view.ts";

function onceHidden(element: Element, then: () => void): void {
  const observer = new ResizeObserver(() => {
    if (element.getClientRects().length) return;
    observer.disconnect();
    then();
  });
  observer.observe(element);
}

function loadPlayer(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLElement>("a[data-player]");
  // The hosts refuse to play inside a page that was opened from disk, so there it stays a link.
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || location.protocol === "file:") return;
  event.preventDefault();
  const player = make("iframe", {
    class: "hosted-video",
    src: link.dataset.player ?? "",
    title: link.querySelector("b")?.textContent ?? "",
    allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
    sandbox: "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox",
    referrerpolicy: "strict-origin",
  });
  link.replaceWith(player);
  player.focus();
  onceHidden(player, () => player.replaceWith(link));
}

export function mountMedia(): void {
  addEventListener("click", loadPlayer);
  addEventListener(
    "play",
    ({ target }) => target instanceof HTMLMediaElement && onceHidden(target, () => target.pause()),
    { capture: true },
  );
  // Nothing can be opened on paper.
  if (view === "handout")
    for (const fold of all<HTMLDetailsElement>(document, ".prose details")) fold.open = true;
}
