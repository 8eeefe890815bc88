// Clocks that run inside the page, so that the driver's own delays are not counted.

/** Also looks inside PyScript's editor. It must stay cheap, since it shares the cores with the page. */
function deep(selector) {
  const editor = document.getElementsByTagName("py-editor")[0];
  const hosts = editor ? [editor, ...editor.querySelectorAll("*")] : [];
  const roots = [document, ...hosts.flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** Presses Run as soon as it exists, and resolves to the time from navigation to the result. */
window.untilResult = ({ run, output, result }) =>
  new Promise((resolve) => {
    let pressed = !run;
    const timer = setInterval(() => {
      if (
        !pressed &&
        document.readyState !== "loading" &&
        document.documentElement.matches(":not([data-view]), [data-started]")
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
