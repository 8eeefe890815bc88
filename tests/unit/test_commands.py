"""The real commands, run on small courses."""

import json
import mimetypes
import re
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from slatework import preview
from slatework.render.site import Site
from support.courses import RAINFALL, ROOT, contents, free_port, serving, slatework, write_course

PLAIN = {"lessons/01-one.md": "## First\n\nHello.\n"}


def test_several_faults_are_all_reported_and_the_previous_site_stays_whole(tmp_path):
    write_course(tmp_path, PLAIN)
    assert slatework("build", cwd=tmp_path).returncode == 0
    before = contents(tmp_path / "_site")
    broken = {
        "lessons/01-one.md": "## First\n\n`1 / 0`{.value}\n\n::: choise\n:::\n",
        "lessons/02-two.md": "## Second\n\n$\\nope$\n\n[back](01-one.md#frist)\n",
    }
    write_course(tmp_path, broken)
    for command in ("build", "check"):
        done = slatework(command, cwd=tmp_path)
        places = [line.split(": ")[0].replace("\\", "/") for line in done.stderr.splitlines()]
        assert places == [
            f"lessons/{at}" for at in ("01-one.md:3", "01-one.md:5", "02-two.md:3", "02-two.md:5")
        ]
        assert done.returncode == 1
    assert contents(tmp_path / "_site") == before


def test_check_writes_nothing(tmp_path):
    before = contents(write_course(tmp_path, PLAIN))
    assert slatework("check", cwd=tmp_path).stdout == "No faults in 1 lesson (1 slide)\n"
    assert contents(tmp_path) == before


@pytest.mark.parametrize("out", ["mine", "lessons", ".", "mine/thesis.txt"])
def test_a_folder_of_the_users_own_files_is_never_written_to(tmp_path, out):
    before = contents(write_course(tmp_path, PLAIN | {"mine/thesis.txt": "Years of work"}))
    done = slatework("build", "--out", out, cwd=tmp_path)
    assert done.returncode == 1 and "Slatework did not make" in done.stderr
    assert contents(tmp_path) == before


def test_a_rebuild_removes_its_own_old_files_and_keeps_the_users(tmp_path):
    slatework("build", cwd=write_course(tmp_path, PLAIN))
    write_course(tmp_path, {"_site/CNAME": "example.org"})
    (tmp_path / "lessons/01-one.md").rename(tmp_path / "lessons/01-uno.md")
    slatework("build", cwd=tmp_path)
    names = {path.name for path in (tmp_path / "_site").iterdir()}
    assert {"CNAME", "uno"} <= names and "one" not in names


@pytest.mark.parametrize(
    ("folder", "words"), [("nowhere", "is not a folder"), (".", "Did you mean lessons?")]
)
def test_a_wrong_folder_gets_a_plain_message(tmp_path, folder, words):
    done = slatework("build", folder, cwd=write_course(tmp_path, PLAIN))
    assert done.returncode == 1 and words in done.stderr and "Traceback" not in done.stderr


def test_notes_drafts_and_unused_files_are_published_only_on_request(tmp_path):
    course = shutil.copytree(RAINFALL, tmp_path / "lessons")
    write_course(course, {"03-next.md": "---\ndraft: true\n---\n## Unready words\n"})

    def published():
        site = contents(tmp_path / "_site")
        return b" ".join([*site.values(), *map(bytes, site)])

    done = slatework("build", cwd=tmp_path)
    assert done.stdout.endswith("lesson code opens them: data/rain.csv\n")
    assert not re.search(rb"Only the presenter|Unready words|private\.txt|private-txt", published())
    slatework("build", "--notes", "--drafts", cwd=tmp_path)
    assert b"Only the presenter" in published() and b"Unready words" in published()


def test_every_asset_is_named_by_its_hash_and_two_builds_are_identical(tmp_path):
    for out in ("a", "b"):
        slatework("build", RAINFALL, "--out", out, cwd=tmp_path)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert all(
        re.search(r"-[0-9a-zA-Z]{8,12}\.\w+$", path.name) for path in (tmp_path / "a/assets").iterdir()
    )


@pytest.mark.parametrize(
    ("name", "new"), [("data/n.txt", "5"), ("python/twice.py", "def twice(n): return 10")]
)
def test_a_cached_result_is_never_stale(tmp_path, name, new):
    files = {
        "a.md": "```python setup\nfrom twice import twice\n```\n"
        "## S\n`twice(int(open('data/n.txt').read()))`{.value}",
        "data/n.txt": "2",
        "python/twice.py": "def twice(n): return 2 * n",
    }
    for change, expected in [(files, ">4<"), ({name: new}, ">10<")]:
        write_course(tmp_path / "lessons", change)
        slatework("build", cwd=tmp_path)
        assert expected in (tmp_path / "_site/a/index.html").read_text("utf-8")


def test_a_file_that_setup_remembers_is_published_for_whichever_cell_is_left(tmp_path):
    load = "import functools\nload = functools.cache(lambda: open('data/n.txt').read())"
    setup = f"```python setup\n{load}\n```\n## S\n"
    first, second = (f"```python run\nload() * {n}\n```\n" for n in (1, 2))
    for cells in (first + second, second):
        write_course(tmp_path / "lessons", {"a.md": setup + cells, "data/n.txt": "2"})
        assert slatework("build", cwd=tmp_path).stdout.endswith("opens them: data/n.txt\n")


def test_serve_rebuilds_on_save_reports_faults_and_leaves_no_site_behind(tmp_path):
    with (
        serving(write_course(tmp_path, PLAIN)) as address,
        urlopen(f"{address}preview-events", timeout=30) as stream,
    ):
        events = (json.loads(line[5:]) for line in stream if line.strip())
        first = next(events)
        write_course(tmp_path, {"lessons/01-one.md": "## First\n\n::: nope\n:::\n"})
        assert (
            next(event for event in events if "01-one.md:3" in event["faults"])["version"] == first["version"]
        )
        write_course(tmp_path, {"lessons/01-one.md": "## First\n\nGoodbye.\n"})
        next(event for event in events if event["version"] != first["version"])
        assert b"Goodbye." in urlopen(f"{address}one").read()
        with pytest.raises(HTTPError, match="421"):
            urlopen(Request(address, headers={"Host": "elsewhere.example"}))
    assert not (tmp_path / "_site").exists()


def test_serve_says_what_to_do_when_the_port_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        done = slatework("serve", "--no-open", "--port", port, cwd=write_course(tmp_path, PLAIN))
    assert done.returncode == 1 and f"Cannot use port {port}" in done.stderr and "--port" in done.stderr


def test_serve_ignores_a_systems_wrong_idea_of_file_types(monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".wasm"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with preview.Server(0) as server:
        server.publish(Site({"a.js": b"1", "a.wasm": b""}), "")
        for name, expected in [("a.js", "javascript"), ("a.wasm", "application/wasm")]:
            threading.Thread(target=server.handle_request).start()
            assert (
                expected in urlopen(f"http://127.0.0.1:{server.server_port}/{name}").headers["Content-Type"]
            )


def test_serve_shows_the_faults_of_a_course_that_has_never_built(tmp_path):
    with serving(write_course(tmp_path, {"lessons/a.md": "## S\n::: <b>\n:::\n"})) as address:
        assert "a.md:2: unknown kind `&lt;b&gt;`" in urlopen(address).read().decode()


def test_new_makes_a_course_that_builds_and_never_overwrites(tmp_path):
    source = "git+https://example.org/slatework.git"
    write_course(tmp_path, {"mine/README.md": "My own words"})
    assert slatework("new", "mine", "--from", source, cwd=tmp_path).returncode == 0
    made = contents(tmp_path / "mine")
    assert (tmp_path / "mine/README.md").read_text() == "My own words"
    assert source in (tmp_path / "mine/slatework.txt").read_text()
    again = slatework("new", "mine", "--from", source, cwd=tmp_path)
    assert again.returncode == 1 and "is there already" in again.stderr
    assert contents(tmp_path / "mine") == made
    assert slatework("check", cwd=tmp_path / "mine").stdout.startswith("No faults")


def test_a_portable_build_makes_a_zip_but_never_replaces_someone_elses(tmp_path):
    write_course(tmp_path, PLAIN | {"mine.zip": "Years of work"})
    assert slatework("build", "--portable", "--out", "mine", cwd=tmp_path).returncode == 1
    assert (tmp_path / "mine.zip").read_text() == "Years of work"
    assert [slatework("build", "--portable", cwd=tmp_path).returncode for _ in range(2)] == [0, 0]
    assert "one/one/index.html" in zipfile.ZipFile(tmp_path / "_portable.zip").namelist()


def test_a_build_needs_no_network_once_it_is_set_up(tmp_path, monkeypatch):
    """Every download goes through a proxy setting, and here it names a port that nothing listens on."""
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("SLATEWORK_CACHE", str(tmp_path / "cache"))
    command = [sys.executable, ROOT / "build.py", "build", RAINFALL, "--out", tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_build_is_skipped_only_when_the_course_and_the_site_are_both_untouched(tmp_path):
    write_course(tmp_path, {"lessons/one.md": "## S\n\n[Notes](notes.txt)\n", "lessons/notes.txt": "old"})
    page = tmp_path / "_site/one/index.html"

    def rewrites(*flags):
        before = page.exists() and page.stat().st_mtime_ns
        assert slatework("build", *flags, cwd=tmp_path).stdout.startswith("Built")
        return page.stat().st_mtime_ns != before

    assert [rewrites(), rewrites(), rewrites("--notes"), rewrites()] == [True, False, True, True]
    for name in ("lessons/notes.txt", "lessons/course.toml", "lessons/two.md", "_site/one/index.html"):
        write_course(tmp_path, {name: "# Changed\n" if name != "lessons/two.md" else "## T\n"})
        assert rewrites()
