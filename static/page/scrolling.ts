// Wide code, tables and formulas scroll inside their own box, which the keyboard must be able to reach.
import { all } from "../page/dom.ts";

const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export function reachWideContent(root: ParentNode): void {
  for (const box of all(root, ".scrolls, .katex-display")) watcher.observe(box);
}
