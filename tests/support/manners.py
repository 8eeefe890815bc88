"""The kinds' tests run three ways: as written, on the portable build, and with every press doubled."""

import time

from playwright.sync_api import Locator

from .courses import BUILT_FROM, build
from .hands import DOUBLE_TAP_MS
from .student import centre_of

SUITES = ("test_activities", "test_explore", "test_projection")
MANNERS = ("portable", "doubled")
# Two presses on Next are two slides, and two on a drawing or a plane are two marks.
PRESSED_ONCE = """target => target.closest("[data-repeats]")
    || !target.closest("button, a, summary, label")"""


def portable_copy(site):
    folder, options = BUILT_FROM[site]
    copy = site.with_name(f"{site.name} from disk")
    return copy if copy.exists() else build(folder, copy, **options | {"portable": True})


def tap_twice(target):
    """The touches carry their own times, so they are a double tap however busy the machine is."""
    device = target.page.context.new_cdp_session(target.page)
    (x, y), began = centre_of(target), time.time()
    for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
        touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        device.send("Input.dispatchTouchEvent", touch | {"timestamp": began + 0.06 * step})
    target.page.wait_for_timeout(DOUBLE_TAP_MS + 200)


def double_presses(patch):
    click, tap = Locator.click, Locator.tap

    def double_click(target, **options):
        if target.evaluate(PRESSED_ONCE):
            return click(target, **options)
        # A hand's second click comes after the page has answered the first.
        return click(target, **options | {"click_count": 2, "delay": 40})

    def double_tap(target, **options):
        if target.evaluate(PRESSED_ONCE):
            return tap(target, **options)
        tap(target, **options, trial=True)  # brings it into reach, by a tap that the page sees too
        target.page.wait_for_timeout(DOUBLE_TAP_MS)
        tap_twice(target)
        return None

    patch.setattr(Locator, "click", double_click)
    patch.setattr(Locator, "tap", double_tap)
    patch.setattr(Locator, "check", lambda box, **options: box.is_checked() or double_click(box, **options))
