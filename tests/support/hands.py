"""The three ways in which a student works a page: by mouse, by taps alone, and by keys alone."""

from math import dist

from .student import centre_of

DOUBLE_TAP_MS = 300


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, target):
        target.click()

    def tick(self, box, on=True):
        if box.is_checked() != on:
            self.press(box)

    def write(self, field, text):
        self.reach(field)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def reach(self, target):
        self.press(target)

    def sketch(self, activity):
        sheet = activity.locator("[data-sheet]")
        sheet.drag_to(sheet, source_position={"x": 40, "y": 40}, target_position={"x": 160, "y": 90})

    def adjust(self, control):
        """Moves a slider, a handle or a pad."""
        control.focus()
        for key in ("ArrowRight", "Space" if control.get_attribute("class") == "pad" else "ArrowRight"):
            self.page.keyboard.press(key)


class Touch(Mouse):
    """Text comes from the keyboard on the screen."""

    last = (-99, -99)

    def press(self, target):
        """A hand that means two taps in one place leaves time between them."""
        target.scroll_into_view_if_needed()
        if dist(self.last, place := centre_of(target)) < 60:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.last = place
        target.tap()

    def sketch(self, activity):
        activity.get_by_role("button", name="Arrow").tap()
        for x in (40, 160):
            activity.locator("[data-sheet]").tap(position={"x": x, "y": 50})

    def adjust(self, control):
        control.tap(position={"x": 30, "y": 14})


class Keys(Mouse):
    """Every target is reached with Tab, so one that is out of the tab order fails the test."""

    WHERE = """target => {
      const at = document.activeElement;
      if (at === target) return "";
      if (target.type === "radio" && at.name === target.name) return "ArrowDown";
      return at.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
    }"""

    def reach(self, target):
        target.wait_for()
        for _ in range(80):
            if not (key := target.evaluate(self.WHERE)):
                return
            if self.page.locator(".cm-content:focus").count():
                self.page.keyboard.press("Escape")
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {target}")

    def press(self, target):
        self.reach(target)
        self.page.keyboard.press("Space")

    def adjust(self, control):
        self.reach(control)
        super().adjust(control)

    def sketch(self, activity):
        self.write(activity.locator("textarea"), "My drawing, in words")
