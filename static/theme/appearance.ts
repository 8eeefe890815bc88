// Runs before the first paint, so that a page never flashes in the wrong theme.
import { view } from "../page/view.ts";

const KEY = "slatework-theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
let chosen: string | null = null;
root.dataset.view = view;

function apply(): void {
  // A handout is made for paper.
  root.dataset.theme = view === "handout" ? "light" : (chosen ?? (system.matches ? "dark" : "light"));
  dispatchEvent(new Event("themechange"));
}

try {
  chosen = localStorage.getItem(KEY);
} catch {
  // With storage forbidden, a choice lasts as long as the page.
}
apply();
system.addEventListener("change", apply);
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest('[data-action="theme"]'))) return;
  const dark = root.dataset.theme !== "dark";
  // Switching back to the system's theme follows the system again.
  chosen = dark === system.matches ? null : dark ? "dark" : "light";
  apply();
  try {
    if (chosen) localStorage.setItem(KEY, chosen);
    else localStorage.removeItem(KEY);
  } catch {}
});
