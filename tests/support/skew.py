"""`test --skew page` and `--skew test` slow one side down, so that a test which races with the page fails."""

import random
import time
from functools import wraps

from playwright.sync_api import Browser, Locator, LocatorAssertions, Page

from .hosting import Handler

LATE_PAGE = """{
  const later = setTimeout.bind(window);
  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(see, options) { super((...seen) => later(see, 300, ...seen), options); }
  };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) { later(() => post.apply(this, message), 200); };
}"""
PAUSES = [
    (Page, ["goto", "reload"], 2),
    (Locator, ["click", "tap", "check", "fill", "press", "select_option"], 0.3),
    (LocatorAssertions, ["to_have_attribute", "to_be_visible", "to_contain_text", "to_have_text"], 0.3),
]


def follow(patch, owner, name, after):
    method = getattr(owner, name)

    @wraps(method)
    def followed(*arguments, **options):
        result = method(*arguments, **options)
        after(result)
        return result

    patch.setattr(owner, name, followed)


def slow_page(patch):
    """Files arrive late and out of order, slides wake late, and Python answers late."""
    follow(patch, Handler, "parse_request", lambda _: time.sleep(random.uniform(0, 0.6)))
    follow(patch, Browser, "new_context", lambda context: context.add_init_script(LATE_PAGE))


def slow_test(patch):
    """The page gets time to finish whatever it does unasked."""
    for owner, names, seconds in PAUSES:
        for name in names:
            follow(patch, owner, name, lambda _, seconds=seconds: time.sleep(seconds))


SKEWS = {"page": slow_page, "test": slow_test}
