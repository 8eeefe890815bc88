"""The hosted site with its server gone, new versions of it, and the portable build."""

import re
import zipfile

import pytest
from playwright.sync_api import Error, expect

from support.courses import build, write_course
from support.student import Student, action, check, expect_state, stored_offline


def go_offline(student, host):
    host.close()
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")


def use_everything(student):
    """The digits cell, a 3-D figure, a library that is loaded late, and search."""
    cell = student.open("pca-from-scratch", "digits-k")
    expect(student.run(cell)).to_contain_text("components for 95%: 29")
    late = "import sqlite3, plotly.graph_objects as go\ngo.Figure(go.Pie(values=[1, 2]))"
    expect(student.run(cell, late).locator(".slice")).to_have_count(2)
    roll = student.open("pca-from-scratch", "swiss-roll")
    expect(roll.locator(".gl-container canvas")).to_be_visible()
    expect(roll).to_have_attribute("data-live", "")
    action(student.page, "search").click()
    student.page.get_by_role("searchbox").fill("broadcasting")
    expect(student.page.locator("[data-search] a").first).to_be_visible()


def test_the_whole_course_works_after_the_server_has_gone(visit, pca_site, host):
    student = visit(pca_site, service_workers="allow")
    student.open("pca-idea")
    stored_offline(student)
    expect(student.page.get_by_text("now works offline")).to_be_visible()
    asked = [path.rpartition("/")[2] for path in host.requests]
    assert asked.index("service-worker.js") > next(
        n for n, name in enumerate(asked) if "library-more" in name
    )
    go_offline(student, host)
    use_everything(student)
    student.page.goto(student.base)
    expect(student.page.locator("[data-offline-status]")).to_contain_text("The whole course is stored")


def test_the_site_can_be_installed_as_an_app(visit, rainfall_site):
    student = visit(rainfall_site, service_workers="allow")
    student.page.goto(student.base)
    session = student.page.context.new_cdp_session(student.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def expect_whole(student, word):
    student.open("two")
    expect(student.slide).to_contain_text(word)
    expect(student.run(student.open("one", "cell"))).to_have_text(f"{word} {word.lower()}")


def with_update_waiting(visit, deploy, host):
    student = visit(deploy("Alpha"), service_workers="allow")
    student.open("two")
    stored_offline(student)
    deploy("Beta")
    host.requests.clear()
    student.page.reload()
    expect(student.page.get_by_role("button", name="Update")).to_be_visible()
    return student


def test_a_new_deploy_is_offered_never_mixed_in_and_does_not_fetch_python_again(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    expect_whole(student, "Alpha")
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    expect_whole(student, "Beta")
    assert not [path for path in host.requests if re.search(r"\.pack|\.wasm|plotly", path)]


def test_an_update_is_taken_offline_with_its_new_lessons_by_the_same_worker(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    go_offline(student, host)
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    expect_whole(student, "Beta")
    student.page.goto(f"{student.base}only-beta")
    expect(student.slide).to_contain_text("Only in Beta")
    stored_offline(student)
    expect(student.page.get_by_role("button", name="Update")).to_have_count(0)
    assert not student.page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => waiting)")


@pytest.mark.full
def test_one_update_follows_another_in_the_same_tab_and_can_go_back(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    for word, following in (("Beta", "Gamma"), ("Gamma", "Alpha"), ("Alpha", "Delta")):
        student.page.get_by_role("button", name="Update").click()
        expect(student.slide).to_contain_text(word)
        stored_offline(student)
        deploy(following)
        student.page.reload()
        expect(student.page.get_by_role("button", name="Update")).to_be_visible()
        student.page.reload()
        expect(student.slide).to_contain_text(word)
        stored_offline(student)


@pytest.mark.full
def test_studying_while_a_second_update_downloads_does_not_damage_it(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    host.fates["only-gamma"] = "hold"
    deploy("Gamma")
    with student.page.context.expect_event("request", lambda request: "only-gamma" in request.url):
        student.page.reload()
    student.open("one")
    stored_offline(student)
    host.fates.clear()
    expect(student.page.get_by_role("button", name="Update")).to_be_visible()
    go_offline(student, host)
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Gamma")
    expect_whole(student, "Gamma")


def look_for_update(student):
    """Waits for the worker to store what is published, as it does unseen for each page."""
    return student.page.evaluate("""async () => {
        const { port1, port2 } = new MessageChannel();
        navigator.serviceWorker.controller.postMessage("newest", [port2]);
        const newest = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
        return { newest, versions: (await caches.keys()).filter((name) => name.includes(" pages ")).length };
    }""")


def version_shown(student):
    return student.page.locator("html").get_attribute("data-version")


@pytest.mark.full
def test_an_update_that_fails_to_download_is_not_offered_or_served(visit, deploy, host):
    student = visit(deploy("Alpha"), service_workers="allow")
    student.open("two")
    stored_offline(student)
    host.fates["manifest.json"] = "refuse"
    deploy("Beta")
    assert look_for_update(student)["newest"] == version_shown(student)
    go_offline(student, host)
    expect_whole(student, "Alpha")
    with pytest.raises(Error, match="net::ERR"):
        student.open("only-beta")


@pytest.mark.full
def test_a_stored_update_is_still_offered_when_a_later_one_fails_to_download(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    host.fates["only-gamma"] = "refuse"
    deploy("Gamma")
    student.page.reload()
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    expect_whole(student, "Beta")


@pytest.mark.full
def test_a_version_that_is_withdrawn_before_it_is_taken_is_dropped(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    deploy("Alpha")
    assert look_for_update(student) == {"newest": version_shown(student), "versions": 1}
    go_offline(student, host)
    expect_whole(student, "Alpha")


@pytest.mark.full
def test_a_damaged_update_does_not_replace_the_whole_copy(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    evict = "async (page) => (await caches.open((await caches.keys()).at(-1))).delete(page)"
    assert student.page.evaluate(evict, f"{student.base}two/index.html")
    go_offline(student, host)
    with student.page.expect_event("load"):
        student.page.get_by_role("button", name="Update").click()
    expect_whole(student, "Alpha")


def test_a_home_page_served_in_place_of_an_asset_is_not_stored(visit, deploy, host):
    student = visit(deploy("Alpha"), service_workers="allow")
    student.open("two")
    stored_offline(student)
    host.fates["/assets/note"] = "page"
    deploy("Beta")
    assert look_for_update(student)["newest"] == version_shown(student)


def test_a_tab_works_offline_after_a_forced_reload(visit, deploy, host):
    student = visit(deploy("Alpha"), service_workers="allow")
    student.open("two")
    stored_offline(student)
    with student.page.expect_event("load"):
        student.page.context.new_cdp_session(student.page).send("Page.reload", {"ignoreCache": True})
    stored_offline(student)
    go_offline(student, host)
    action(student.page, "search").click()
    student.page.get_by_role("searchbox").fill("Alpha")
    expect(student.page.locator("[data-search] a").first).to_be_visible()


@pytest.mark.full
def test_a_forced_reload_takes_the_new_version_for_good_and_other_tabs_follow(visit, deploy, host):
    student = with_update_waiting(visit, deploy, host)
    other = Student(student.page.context.new_page(), student.base)
    other.open("two")
    expect(other.slide).to_contain_text("Alpha")
    student.page.context.new_cdp_session(student.page).send("Page.reload", {"ignoreCache": True})
    expect(student.slide).to_contain_text("Beta")
    expect(other.slide).to_contain_text("Beta")
    expect_whole(student, "Beta")


def test_a_page_whose_files_were_replaced_offers_the_new_version(visit, deploy, host):
    student = visit(deploy("Alpha"))
    student.open("two")
    deploy("Beta")
    action(student.page, "search").click()
    expect(student.page.get_by_text("The index did not load")).to_be_visible()
    student.page.keyboard.press("Escape")
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    host.missing.clear()


@pytest.mark.full
def test_two_courses_on_one_origin_keep_their_stored_copies_apart(visit, deploy, host):
    first = visit(deploy("Alpha"), service_workers="allow")
    second = Student(first.page, host.publish(deploy("Gamma", "other"), "/courses/two/"))
    for student in (first, second):
        student.open("two")
        stored_offline(student)
    host.close()
    expect_whole(first, "Alpha")
    expect_whole(second, "Gamma")


def test_with_service_workers_forbidden_lessons_work_and_the_home_page_says_so(visit, deploy):
    student = visit(deploy("Alpha"), service_workers="allow")
    student.page.add_init_script(
        "Object.defineProperty(navigator, 'serviceWorker', { get() { throw new Error('forbidden'); } })"
    )
    expect_whole(student, "Alpha")
    student.page.goto(student.base)
    expect(student.page.locator("[data-offline-status]")).to_contain_text("could not be stored")


@pytest.mark.full
def test_the_portable_build_works_from_disk_with_stop_and_shared_progress(visit, portable_site):
    student = visit(portable_site)
    student.base = portable_site.as_uri() + "/"
    use_everything(student)
    student.page.keyboard.press("Escape")
    cell = student.open("pca-idea", "eigh-route")
    output = student.start(cell, "print('begun')\nwhile True: pass")
    expect(output).to_contain_text("begun")
    action(cell, "stop").click()
    expect(output).to_contain_text("Stopped.")
    expect(student.run(cell, "sum(range(10**7))")).to_have_text("49999995000000")
    activity = student.open("pca-idea", "nine-and-one")
    activity.locator("input").fill("90%")
    check(activity, "right")
    student.page.goto(f"{student.base}index.html")
    expect(student.page.locator('[data-lesson="pca-idea"] [data-tally]')).to_have_text("1 / 4")
    expect_state(student.open("pca-idea", "nine-and-one"), "right")


def test_the_hosted_site_can_offer_the_portable_zip(visit, tmp_path):
    course = write_course(tmp_path / "source", {"one.md": "# Tides\n\nThe sea rises.\n"})
    student = visit(build(course, tmp_path / "site", with_zip=True))
    student.page.goto(student.base)
    with student.page.expect_download() as download:
        student.page.get_by_role("link", name="Download the course").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "a folder")
    student.page.goto((tmp_path / "a folder" / "tides" / "index.html").as_uri())
    student.page.get_by_role("link", name="Start").click()
    expect(student.page.locator("[data-started]").get_by_text("The sea rises.")).to_be_visible()
    assert "course" not in (tmp_path / "site" / "offline.json").read_text("utf-8")


def test_an_ordinary_build_opened_from_disk_says_what_to_do(student, rainfall_site):
    student.base = rainfall_site.as_uri() + "/"
    cell = student.open("code", "sandbox")
    expect(student.page.get_by_text("slatework build --portable")).to_be_visible()
    expect(student.run(cell)).to_contain_text("opened straight from disk")
