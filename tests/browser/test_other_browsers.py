"""A smoke suite for Firefox and WebKit."""

import pytest

from support import webdriver

pytestmark = pytest.mark.full


@pytest.fixture(params=["firefox", "webkit"])
def visitor(request):
    with getattr(webdriver, request.param)() as driver:
        yield webdriver.Visitor(driver)


def use_python(visitor, base):
    """The digits cell, Stop, the projection drag, and a figure in 3-D or its still picture."""
    visitor.driver.get(f"{base}pca-from-scratch/index.html#digits-k")
    visitor.run("digits-k")
    visitor.expect("#digits-k [data-output]", "components for 95%: 29")
    visitor.run("digits-k", "while True: print(6 * 7)")
    visitor.expect("#digits-k [data-output]", "42")
    visitor.click("#digits-k [data-action=stop]")
    visitor.expect("#digits-k [data-output]", "Stopped.")
    visitor.run("digits-k", "import sqlite3; 11 * 111")
    visitor.expect("#digits-k [data-output]", "1221")
    visitor.driver.get(f"{base}pca-from-scratch/index.html#swiss-roll")
    visitor.find("#swiss-roll[data-live] :is(.gl-container canvas, [data-still] .point)")
    visitor.driver.get(f"{base}pca-idea/index.html#turn-the-line")
    visitor.find("#turn-the-line[data-live]")
    visitor.drag("[role=slider] .knob", -40, -100)
    visitor.find('[role=slider]:not([aria-valuenow="0"])')
    visitor.click("[data-action=best]")
    visitor.expect("[data-value=variance]", "10.1617")
    assert visitor.driver.execute_script("return [...document.fonts].every(font => font.status !== 'error')")


def test_the_hosted_course_runs_python(visitor, host, pca_site):
    use_python(visitor, host.publish(pca_site))


def test_the_hosted_course_works_in_firefox_after_the_server_has_gone(host, pca_site):
    with webdriver.firefox() as driver:
        visitor, base = webdriver.Visitor(driver), host.publish(pca_site)
        driver.get(base)
        visitor.find("html[data-offline=ready]")
        host.close()
        use_python(visitor, base)


def test_a_new_version_is_offered_and_taken_whole(visitor, host, deploy):
    base = host.publish(deploy("Alpha"))
    visitor.driver.get(base)
    visitor.find("html[data-offline=ready]")
    for old, new in (("Alpha", "Beta"), ("Beta", "Gamma")):
        deploy(new)
        visitor.driver.get(f"{base}one/index.html#cell")
        visitor.expect("[data-notices]", "A new version")
        visitor.run("cell")
        visitor.expect("#cell [data-output]", f"{old} {old.lower()}")
        visitor.click("[data-notices] button")
        visitor.expect("[data-slide] p", new)
        visitor.run("cell")
        visitor.expect("#cell [data-output]", f"{new} {new.lower()}")
        visitor.driver.get(f"{base}two/index.html")
        visitor.expect("[data-slide] p", new)


def test_firefox_can_quit_with_an_update_on_offer_and_take_it_offline(host, deploy, tmp_path_factory):
    base, profile = host.publish(deploy("Alpha")), tmp_path_factory.mktemp("profile")
    with webdriver.firefox(profile) as driver:
        visitor = webdriver.Visitor(driver)
        driver.get(base)
        visitor.find("html[data-offline=ready]")
        deploy("Beta")
        driver.get(f"{base}two/index.html")
        visitor.expect("[data-notices]", "A new version")
    host.close()
    with webdriver.firefox(profile) as driver:
        visitor = webdriver.Visitor(driver)
        driver.get(f"{base}one/index.html#cell")
        visitor.expect("[data-slide] p", "Alpha")
        visitor.click("[data-notices] button")
        visitor.expect("[data-slide] p", "Beta")
        visitor.run("cell")
        visitor.expect("#cell [data-output]", "Beta beta")


def test_the_portable_build_runs_python_and_carries_progress_between_pages(visitor, portable_site):
    base = portable_site.as_uri() + "/"
    use_python(visitor, base)
    visitor.driver.get(f"{base}pca-idea/index.html#nine-and-one")
    visitor.type("#nine-and-one input", "0.9")
    visitor.check("nine-and-one", "right")
    visitor.driver.get(f"{base}index.html")
    visitor.expect("[data-lesson=pca-idea] [data-tally]", "1 / 4")


def test_one_activity_of_each_kind_can_be_finished(visitor, host, rainfall_site, rainfall):
    base = host.publish(rainfall_site)

    def go(id):
        visitor.driver.get(f"{base}questions/index.html#{id}")
        return rainfall.activity("questions", id).detail

    def rate(id):
        visitor.click(f"#{id} [data-action=check]")
        visitor.click(f"#{id} [value=matched]")
        visitor.find(f"#{id}[data-state=done]")

    go("bars")
    visitor.find("#bars .barlayer path")
    for id, field, text in [
        ("guess", "[data-blank] input", "15"),
        ("formula", "input", "s/n"),
        ("write", ".cm-content", "centre = lambda M: M - M.mean(0)"),
    ]:
        go(id)
        visitor.type(f"#{id} {field}", text)
        visitor.check(id, "right")
    visitor.click(f'#axis [value="{go("axis").right[0]}"]')
    visitor.check("axis", "right")
    for card, state in zip(go("typical").cards[1:], ["open", "right"], strict=True):
        visitor.click(f'#typical [value="{card.key}"]')
        visitor.type("#typical textarea", "Because")
        visitor.check("typical", state)
    for bucket in go("sort"):
        for card in bucket.cards:
            visitor.click(f'[data-key="{card.key}"] > button')
            visitor.click(f'[value="{bucket.key}"]')
    visitor.check("sort", "right")
    for card in reversed([card for stage in go("recipe") for card in stage]):
        for _ in range(3):
            visitor.click(f'[data-key="{card.key}"] [data-action=earlier]')
    visitor.check("recipe", "right")
    for id, field in [("means", "[data-step=current] input"), ("parts", "textarea")]:
        go(id)
        for state in ("open", "done"):
            visitor.type(f"#{id} {field}", "15")
            visitor.check(id, state)
    go("mislead")
    visitor.type("#mislead textarea", "With outliers")
    rate("mislead")
    go("balance")
    visitor.drag("[data-sheet]", 80, 40)
    rate("balance")
    visitor.driver.get(f"{base}code/index.html#controls")
    visitor.find("#controls[data-live]")
    visitor.find("#controls [type=range]").send_keys(webdriver.Keys.ARROW_RIGHT)
    visitor.expect("#controls [data-said]", "total 32")
