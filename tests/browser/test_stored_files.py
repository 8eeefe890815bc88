"""Downloads with no network or an update waiting, damage to the stored copy, and the app's icons."""

import io
import json
import wave
import zipfile

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import action, stored_offline

SPOIL = """async (part) => {
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            if (!request.url.includes(part)) continue;
            const response = await cache.match(request), bytes = await response.arrayBuffer();
            await cache.put(request, new Response(bytes.slice(0, bytes.byteLength / 2), response));
        }
    }
}"""
STORED = "async (address) => (await caches.match(address))?.text()"
UNTIL_STORED = """async ([address, text]) => {
    for (let tries = 0; (await (await caches.match(address))?.text()) !== text; tries++) {
        if (tries > 300) throw new Error(`${address} was not mended`);
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}"""


def silence(seconds):
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return sound.getvalue()


@pytest.fixture
def publish(tmp_path):
    """A course with no Python, and with `word` in its text and in the files that it links to."""

    def rebuild(word, **options):
        files = {
            "one.md": f"## First\n\n{word}: [notes](notes.txt), [kit](kit.zip), [sound](sound.wav)\n",
            "notes.txt": f"Notes on {word}",
            "kit.zip": f"Kit for {word}",
            "sound.wav": silence(20),
        }
        return build(write_course(tmp_path / "tides", files), tmp_path / "site", **options)

    return rebuild


def with_stored_copy(visit, site):
    student = visit(site, service_workers="allow")
    student.open("one")
    stored_offline(student)
    return student


def forget_http_cache(student):
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")


def download(student, name):
    with student.page.expect_download() as started:
        student.page.get_by_role("link", name=name).click()
    return started.value


def notebook_text(student):
    action(student.page, "outline").click()
    saved = download(student, "Notebook")
    assert saved.suggested_filename == "one.zip"
    student.page.keyboard.press("Escape")
    archive = zipfile.ZipFile(saved.path())
    return archive.read(next(name for name in archive.namelist() if name.endswith(".ipynb"))).decode()


@pytest.mark.parametrize("meanwhile", ["offline", "replaced"])
def test_the_notebook_and_linked_files_come_from_the_version_on_show(visit, publish, host, meanwhile):
    student = with_stored_copy(visit, publish("Alpha"))
    host.close() if meanwhile == "offline" else publish("Beta")
    forget_http_cache(student)
    assert "Alpha" in notebook_text(student)
    assert download(student, "kit").path().read_text() == "Kit for Alpha"
    student.page.get_by_role("link", name="notes").click()
    expect(student.page.locator("body")).to_have_text("Notes on Alpha")


def test_the_course_zip_downloads_before_an_update_is_taken_and_says_why_not_offline(visit, publish, host):
    student = with_stored_copy(visit, publish("Alpha", with_zip=True))
    publish("Beta", with_zip=True)
    student.page.goto(student.base)
    archive = zipfile.ZipFile(download(student, "Download the course").path())
    assert any(b"Beta" in archive.read(name) for name in archive.namelist() if name.endswith(".html"))
    host.close()
    forget_http_cache(student)
    student.page.get_by_role("link", name="Download the course").click()
    expect(student.page.get_by_text("Check your connection")).to_be_visible()


def test_with_no_stored_copy_a_replaced_file_leads_to_the_update(visit, publish, host):
    student = visit(publish("Alpha"))
    student.open("one")
    publish("Beta")
    student.page.get_by_role("link", name="notes").click()
    expect(student.page.get_by_text("The course has changed")).to_be_visible()
    action(student.page, "outline").click()
    student.page.get_by_role("link", name="Notebook").click()
    student.page.get_by_role("button", name="Update").click()
    expect(student.slide).to_contain_text("Beta")
    assert "Beta" in notebook_text(student)
    host.missing.clear()


def test_a_stored_recording_can_be_sought_in_offline(visit, publish, host):
    student = with_stored_copy(visit, publish("Alpha"))
    host.close()
    forget_http_cache(student)
    seek = """(link) => new Promise((resolve, reject) => {
        const sound = Object.assign(new Audio(link.href), { onerror: reject });
        sound.onloadedmetadata = () => (sound.currentTime = 15);
        sound.onseeked = () => resolve(sound.currentTime);
    })"""
    assert student.page.get_by_role("link", name="sound").evaluate(seek) == 15


def test_a_damaged_download_is_never_stored_and_is_fetched_past_the_browsers_cache(visit, publish):
    site = publish("Alpha")
    [notes] = site.glob("assets/notes-*")
    notes.write_text("Notes on Alphx")
    student = visit(site, service_workers="allow")
    student.open("one")
    expect(student.page.locator("html")).to_have_attribute("data-offline", "failed")
    assert student.page.evaluate(STORED, f"../assets/{notes.name}") is None
    publish("Alpha")
    student.page.reload()
    stored_offline(student)
    assert student.page.evaluate(STORED, f"../assets/{notes.name}") == "Notes on Alpha"


def test_damage_to_the_stored_copy_is_mended_whether_or_not_the_page_uses_the_file(visit, publish, host):
    site = publish("Alpha")
    student = with_stored_copy(visit, site)
    for part in ("assets/lesson-", "assets/notes-", "index.html"):
        student.page.evaluate(SPOIL, part)
    student.page.reload()
    expect(student.slide).to_contain_text("Alpha")
    for file in [*site.glob("assets/lesson-*"), *site.glob("assets/notes-*"), *site.rglob("index.html")]:
        address = student.base + file.relative_to(site).as_posix()
        student.page.evaluate(UNTIL_STORED, [address, file.read_text("utf-8")])


def test_the_apps_icons_are_pngs_of_the_sizes_that_they_claim(visit, publish):
    site = publish("Alpha")
    student = visit(site)
    student.page.goto(student.base)
    look = """async (source) => {
        const image = await createImageBitmap(await (await fetch(source)).blob());
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const colours = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
        const [corner, hasDots] = [colours[0] ? "filled" : "clear", colours.includes(0xffffffff)];
        return [`${image.width}x${image.height}`, corner, hasDots];
    }"""
    icons = json.loads((site / "manifest.json").read_bytes())["icons"]
    apple = student.page.locator('link[rel="apple-touch-icon"]').get_attribute("href")
    sources = [*(icon["src"] for icon in icons), apple]
    assert all((site / source).read_bytes().startswith(b"\x89PNG") for source in sources)
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512", "512x512"]
    assert [student.page.evaluate(look, source) for source in sources] == [
        ["192x192", "clear", True],
        ["512x512", "clear", True],
        ["512x512", "filled", True],
        ["180x180", "filled", True],
    ]
