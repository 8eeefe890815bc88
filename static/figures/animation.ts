// What Plotly's animations lack: keeping their place through a repaint, and buttons that keys can press.

export interface Animator {
  animate(element: HTMLElement, frames: string[], options: object): Promise<unknown>;
}

const AT_ONCE = { mode: "immediate", frame: { duration: 0 }, transition: { duration: 0 } };

/** Runs `repaint`, which goes back to the figure's first data, and then shows the same frame as before. */
export async function keepingFrame(
  plot: HTMLElement & { _fullLayout?: { _currentFrame?: string } },
  plotly: Animator,
  repaint: () => Promise<unknown>,
): Promise<void> {
  const frame = plot._fullLayout?._currentFrame;
  await repaint();
  // Plotly rejects if a press on Play interrupts this, which is no failure.
  if (frame) plotly.animate(plot, [frame], AT_ONCE).catch(() => {});
}

export function letKeysPress(plot: HTMLElement): void {
  for (const button of plot.querySelectorAll<SVGElement>(".updatemenu-button")) {
    button.tabIndex = 0;
    button.role = "button";
    button.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      button.dispatchEvent(new MouseEvent("click"));
    };
  }
}
