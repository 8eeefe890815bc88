// Clocks that run inside the page, so that the driver's own delays are not counted.

function deep(selector, root = document) {
  const hosts = [...root.querySelectorAll("py-editor, py-editor *")].filter((each) => each.shadowRoot);
  return [...root.querySelectorAll(selector), ...hosts.flatMap((each) => deep(selector, each.shadowRoot))];
}

/** Presses Run as soon as it exists, and resolves to the time from navigation to the result. */
window.untilResult = ({ run, output, result }) =>
  new Promise((resolve) => {
    let pressed = !run;
    const timer = setInterval(() => {
      if (
        !pressed &&
        document.readyState !== "loading" &&
        document.querySelector("html:not([data-view]), html[data-started]")
      ) {
        const [button] = deep(run);
        button?.click();
        pressed = Boolean(button);
      }
      if (!deep(output).some((each) => each.textContent.includes(result))) return;
      clearInterval(timer);
      resolve(performance.now());
    }, 10);
  });

/** Records the time from each event to the first change in the page after which `done` holds. */
window.timeEach = (event, watched, done = "*") => {
  const element = document.querySelector(watched);
  const times = [];
  let started;
  const begin = ({ timeStamp }) => {
    started = timeStamp;
  };
  addEventListener(event, begin, true);
  new MutationObserver(() => {
    if (started === undefined || !element.matches(done)) return;
    times.push(performance.now() - started);
    started = undefined;
  }).observe(element, { subtree: true, childList: true, attributes: true });
  window.times = times;
};

window.recorded = (count) =>
  new Promise((resolve) => {
    const look = () => (window.times.length >= count ? requestAnimationFrame(resolve) : setTimeout(look, 20));
    look();
  });
