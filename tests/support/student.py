"""Works through a built site in the browser, using only what a student can see and press."""

import re

from playwright.sync_api import expect


class Student:
    def __init__(self, page, base):
        self.page, self.base = page, base

    def open(self, lesson, id=None):
        """Opens a slide by its link, and returns the activity or cell with that id."""
        self.page.goto(f"{self.base}{lesson}/index.html" + (f"#{id}" if id else ""))
        expect(self.page.locator("html[data-started]")).to_be_visible()
        # Within a lesson that is already open, the slide changes a moment after the address.
        expect(self.page.locator(f'[data-slide][hidden]:is([id="{id}"], :has([id="{id}"]))')).to_have_count(0)
        return self.page.locator(f'[id="{id}"]')

    def open_review(self):
        self.page.goto(f"{self.base}review/index.html")

    @property
    def slide(self):
        """The slide on show, once the page has picked one."""
        waiting = "html[data-view]:not([data-view=handout], [data-started]) main[data-lesson] *"
        return self.page.locator(f"section[data-slide]:visible:not({waiting})")

    def expect_slide(self, id):
        expect(self.slide).to_have_attribute("data-slide", id)

    def wait_for_python(self):
        expect(self.page.locator("[data-python]")).to_have_attribute("data-python", "ready")

    def type_code(self, holder, code):
        holder.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def start(self, cell, code=None):
        if code is not None:
            self.type_code(cell, code)
        action(cell, "run").click()
        return cell.locator("[data-output]")

    def run(self, cell, code=None):
        output = self.start(cell, code)
        expect(output).to_have_attribute("aria-busy", "false")
        return output


def action(holder, name):
    """The activity's own button, which comes after those of any cell inside it."""
    return holder.locator(f'button[data-action="{name}"]').last


def feedback(activity):
    return activity.locator("[data-feedback]")


def expect_state(activity, state):
    expect(activity).to_have_attribute("data-state", re.compile(f"^({state})$"))


def check(activity, state):
    action(activity, "check").click()
    expect_state(activity, state)


def stored_offline(student):
    expect(student.page.locator("html")).to_have_attribute("data-offline", "ready")


def centre_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
