"""Firefox and WebKit, through Selenium, since Playwright cannot drive the builds that Debian ships."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from . import browsers


@contextmanager
def firefox(profile=None):
    options = webdriver.FirefoxOptions()
    for argument in ["-headless", *(["-profile", str(profile)] if profile else [])]:
        options.add_argument(argument)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.binary_location = browsers.find_firefox() or ""
    # geckodriver relaxes the rules for pages on disk, and a student's Firefox does not.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(browsers.find_geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    path = shutil.which("WebKitWebDriver")
    assert path and shutil.which("Xvfb"), "WebKit needs Debian's webkit2gtk-driver and xvfb."
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    """Everything is found by a CSS selector, and waited for."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1280, 1000)

    def until(self, condition, what):
        try:
            wait = WebDriverWait(self.driver, 60, 0.05, ignored_exceptions=[WebDriverException])
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"Waited in vain for {what}. The page shows:\n{shown}") from None

    def find(self, selector):
        def visible():
            return next(
                (e for e in self.driver.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()), None
            )

        return self.until(visible, selector)

    def expect(self, selector, text):
        def holds():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return any(text in element.get_property("textContent") for element in found)

        self.until(holds, f"“{text}” in {selector}")

    def click(self, selector):
        element = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        self.until(lambda: element.click() or True, f"a click on {selector}")

    def type(self, selector, text):
        self.click(selector)
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(text).perform()

    def drag(self, selector, x, y):
        chain = ActionChains(self.driver).click_and_hold(self.find(selector))
        chain.move_by_offset(x // 2, y // 2).move_by_offset(x // 2, y // 2).release().perform()

    def run(self, id, code=None):
        if code:
            self.type(f"#{id} .cm-content", code)
        self.click(f"#{id} [data-action=run]")

    def check(self, id, state):
        self.click(f"#{id} > .actions [data-action=check]")
        self.find(f"#{id}[data-state={state}]")
