// A double click, or a double tap, on a control counts as one press. By the time of its second half the
// page may have changed, and put an option or a Reset button where the first control was.

export const DOUBLE_CLICK_MS = 500;
const PRESSABLE = "button, a[href], summary, label:has([type=checkbox], [type=radio], [type=file])";
const DOUBLE_TAP_MS = 300;
const [MOUSE_PIXELS, FINGER_PIXELS] = [4, 16];

export function dropSecondPresses(): void {
  let first: Element | null = null;
  let lifted: PointerEvent | undefined;
  let tappedTwice = false;
  const controlOf = ({ target }: Event) => (target instanceof Element ? target.closest(PRESSABLE) : null);
  /** Text may still be selected, and a button with `data-repeats` is meant to be pressed in quick runs. */
  const drop = (event: Event): boolean => {
    const control = controlOf(event);
    if (control === first && (!control || control.hasAttribute("data-repeats"))) return false;
    event.stopImmediatePropagation();
    return true;
  };
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    hear: (event: WindowEventMap[Type]) => unknown,
  ) => addEventListener(type, (event) => event.isTrusted && hear(event), { capture: true });

  // Pointer events carry no count of clicks, and nor does a tap's click in every browser.
  listen("pointerdown", (event) => {
    const touch = event.pointerType === "touch";
    const again =
      lifted !== undefined &&
      event.timeStamp - lifted.timeStamp < (touch ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS) &&
      Math.hypot(event.clientX - lifted.clientX, event.clientY - lifted.clientY) <
        (touch ? FINGER_PIXELS : MOUSE_PIXELS);
    tappedTwice = touch && again;
    // A stroke of a finger sends no mouse events, and is no second half of the tap before it.
    if (touch && !again) first = controlOf(event);
    else if (again && first) drop(event);
  });
  listen("pointerup", (event) => {
    lifted = event;
  });
  // A click that comes from the keyboard has a count of 0.
  const isSecond = ({ detail }: MouseEvent) =>
    lifted?.pointerType === "touch" ? tappedTwice && detail > 0 : detail > 1;
  listen("mousedown", (event) => {
    if (!isSecond(event)) first = controlOf(event);
    else if (drop(event)) event.preventDefault();
  });
  for (const type of ["click", "dblclick"] as const) {
    listen(type, (event) => isSecond(event) && drop(event) && event.preventDefault());
  }
}
