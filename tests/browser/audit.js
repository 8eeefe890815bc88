// What axe-core finds on the page as it stands, in both themes, and whether it scrolls sideways.

const RULES = {
  light: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
  dark: ["color-contrast", "link-in-text-block"],
};

/** axe walks the whole document at every run, so it is kept out of hidden slides and clouds of dots. */
function pruned(run) {
  const passed = new Set(document.querySelectorAll("[data-slide][hidden], dialog:not([open]), g.points"));
  const filter = (node) => (passed.has(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  document.createTreeWalker = (root, show) =>
    Document.prototype.createTreeWalker.call(document, root, show, filter);
  for (const element of passed)
    Object.defineProperty(element, "childNodes", { value: [], configurable: true });
  return run().finally(() => {
    delete document.createTreeWalker;
    for (const element of passed) delete element.childNodes;
  });
}

window.audit = async () => {
  const root = document.documentElement;
  const theme = root.dataset.theme;
  const found = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
  // axe counts a button that happens to be scrolled half under a bar as too small.
  const bars = [...document.querySelectorAll(".top, .bottom")];
  for (const bar of bars) bar.style.position = "relative";
  for (const [name, runOnly] of Object.entries(RULES)) {
    root.dataset.theme = name;
    const { violations } = await pruned(() => axe.run({ runOnly, resultTypes: ["violations"] }));
    for (const { id, nodes } of violations)
      found.push(...nodes.map(({ target }) => `${id} (${name}): ${target}`));
  }
  root.dataset.theme = theme;
  for (const bar of bars) bar.style.position = "";
  return found.map((problem) => `${location.hash} ${problem}`);
};
