"""The commands on a bad day: a full disk, damaged files, a second build, an awkward folder, a narrow pipe."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from slatework.course.faults import Refusal
from slatework.engine import headless
from slatework.engine.bundle.checkout import MODULES, stale
from slatework.engine.bundle.runtime import CUSTOMISER
from slatework.engine.cache import recall, remember
from slatework.engine.node import NODE
from slatework.render.site import Site
from slatework.starter import FILES, start_course
from slatework.write import LOCK, RECORD, sole_writer, write_site
from support.courses import COMMAND, ROOT, contents, environment, slatework, write_course

PLAIN = {"lessons/one.md": "## First\n\nHello.\n"}
AWKWARD = "Łukasz's slatework (1) #2 [100%25]"


def small_site(word):
    site = Site({f"{name}.html": word.encode() for name in ("index", "one/index", f"{word}/index")})
    site.add_asset("data.bin", word.encode())
    return site


def each_full_disk(monkeypatch, action):
    """Runs `action` with the disk filling half way through its first write, then its second, and so on."""
    write = Path.write_bytes
    for room in count():
        writes = count()

        def write_until_full(path, data, writes=writes, room=room):
            if next(writes) < room:
                return write(path, data)
            write(path, data[: len(data) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", write_until_full)
            try:
                action(room)
            except Refusal as refusal:
                assert "No space left on device" in str(refusal)
            else:
                assert room > 3
                return
        yield room


def published(folder):
    return {
        path.as_posix(): data for path, data in contents(folder).items() if path.name not in (RECORD, LOCK)
    }


@pytest.mark.parametrize("earlier", [Site(), small_site("old")], ids=["first", "later"])
def test_a_disk_that_fills_leaves_one_whole_version_and_the_retry_works(tmp_path, monkeypatch, earlier):
    site = small_site("new")

    def write(room, site=site):
        with sole_writer(tmp_path / str(room)):
            write_site(site, tmp_path / str(room))

    for room in range(10) if earlier.files else ():
        write(room, earlier)
    for room in each_full_disk(monkeypatch, write):
        assert published(tmp_path / str(room)) in (earlier.files, site.files)
        write(room)
        assert published(tmp_path / str(room)) == site.files


def test_a_disk_that_fills_while_a_course_is_started_leaves_nothing_in_the_retrys_way(tmp_path, monkeypatch):
    def start(room):
        return start_course(tmp_path / str(room), "git+https://example.org/slatework.git")

    for room in each_full_disk(monkeypatch, start):
        assert contents(tmp_path / str(room)) == {}
        assert "slatework.txt" in start(room)


def test_what_a_killed_write_left_is_cleared_by_the_next(tmp_path):
    write_course(tmp_path, {f"{RECORD}.partial": '{"fil'})
    write_site(small_site("old"), tmp_path)
    write_course(tmp_path, {"old/index.html.partial": "ol"})
    write_site(small_site("new"), tmp_path)
    assert published(tmp_path) == small_site("new").files


def test_a_damaged_record_is_named_as_the_cause(tmp_path):
    write_course(tmp_path, {RECORD: "null"})
    with pytest.raises(Refusal, match=f"{RECORD} is damaged"):
        write_site(small_site("new"), tmp_path)


def test_a_rebuild_mends_emptied_altered_and_deleted_assets(tmp_path):
    slatework("build", cwd=write_course(tmp_path, PLAIN))
    whole = contents(tmp_path / "_site")
    emptied, altered, deleted = (
        next(tmp_path.glob(f"_site/assets/{name}")) for name in ("lesson-*", "*.woff2", "*.wasm")
    )
    emptied.write_bytes(b"")
    altered.write_bytes(altered.read_bytes()[::-1])
    deleted.unlink()
    assert slatework("build", cwd=tmp_path).returncode == 0
    assert contents(tmp_path / "_site") == whole


def test_a_damaged_file_of_slateworks_own_is_never_published(tmp_path, assets):
    script = Path(shutil.copy(assets.files["home.js"], tmp_path))
    script.write_bytes(b"")
    with pytest.raises(Refusal, match="is damaged"):
        write_site(Site({f"assets/{script.name}": script}), tmp_path / "site")


def test_a_set_up_step_runs_again_if_its_stamp_or_its_output_is_damaged(tmp_path):
    def runs():
        with stale("step", [], tmp_path, output=tmp_path / "made") as needed:
            if needed:
                write_course(tmp_path, {"made/a.js": "1"})
            return needed

    assert [runs(), runs()] == [True, False]
    for damage in ({"made/a.js": b""}, {"step.done": b"\xff\xfe"}):
        write_course(tmp_path, damage)
        assert [runs(), runs()] == [True, False]


def test_a_damaged_cache_only_makes_a_build_slower(tmp_path, monkeypatch):
    monkeypatch.setenv("SLATEWORK_CACHE", str(tmp_path / "cache"))
    write_course(tmp_path, {"lessons/one.md": "## First\n\n$x^2 + 4242$\n"})
    slatework("build", cwd=tmp_path)
    whole = contents(tmp_path / "_site")
    for damage in (lambda data: b"null", lambda data: data.replace(b"4242", b"4243")):
        for path in (tmp_path / "cache").iterdir():
            path.write_bytes(damage(path.read_bytes()))
        (tmp_path / "_site/index.html").unlink()
        assert slatework("build", cwd=tmp_path).stderr == ""
        assert contents(tmp_path / "_site") == whole


@given(st.integers(0, 80), st.integers(0, 3), st.binary(max_size=3))
def test_a_cache_file_gives_what_was_stored_or_nothing(tmp_path, at, cut, put):
    remember(path := tmp_path / "cache", value := {"key": {"result": 10.1617, "files": []}})
    assert recall(path) == value
    data = path.read_bytes()
    path.write_bytes(data[:at] + put + data[at + cut :])
    assert recall(path) in (value, None)


def test_builds_into_one_new_folder_take_turns(tmp_path):
    words = ["alpha", "beta", "gamma"]
    write_course(tmp_path, {f"{word}/{word}.md": f"## {word}\n" for word in words})
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda word: slatework("build", word, cwd=tmp_path), words))
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 3
    files = published(tmp_path / "_site")
    assert sorted(files) == json.loads((tmp_path / "_site" / RECORD).read_bytes())["files"]
    [last] = [word for word in words if f"{word}/index.html" in files]
    assert f'href="{last}/index.html"'.encode() in files["index.html"]


def test_stock_pyodide_starts_in_an_awkward_folder(tmp_path):
    clone = write_course(
        tmp_path / AWKWARD, {"script.py": "print(6 * 7)", "package.json": '{"type": "module"}'}
    )
    for package in ("pyodide", "ws"):
        shutil.copytree(MODULES / package, clone / "node_modules" / package)
    for file in (ROOT / "static/python/stock.ts", CUSTOMISER):
        shutil.copy(file, clone)
    done = subprocess.run([NODE, clone / "stock.ts", clone, clone / "script.py"], capture_output=True)
    assert done.stdout.strip() == b"42", done.stderr[-500:]


def test_every_command_can_name_anyone_down_a_pipe_with_a_narrow_code_page(tmp_path):
    def run(*arguments):
        narrow = environment() | {"PYTHONIOENCODING": "cp1252"}
        done = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, env=narrow, capture_output=True)
        said = (done.stdout + done.stderr).decode()
        assert "Łukasz" in said and "Traceback" not in said
        return done.returncode

    write_course(tmp_path, PLAIN | {"Łukasz.json": "{", "faulty/Łukasz.md": "## S\n::: nope\n:::\n"})
    assert run("new", AWKWARD, "--from", "git+https://example.org/slatework.git") == 0
    assert run("build", "--out", "Łukasz") == 0
    assert run("check", "faulty") == run("serve", "Łukasz's") == 1
    rainfall = ROOT / "tests/fixtures"
    assert run("report", "Łukasz.json", rainfall / "progress-v1.json", "--course", rainfall / "rainfall") == 0


def test_the_version_is_the_projects(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    said = subprocess.check_output([sys.executable, ROOT / "build.py", "--version"], cwd=tmp_path, text=True)
    assert said == f"slatework {version}\n"


def test_a_node_that_cannot_start_is_not_blamed_on_the_lesson(assets, monkeypatch):
    monkeypatch.setattr(headless, "NODE", sys.executable)
    with pytest.raises(Refusal, match=r"did not start\. It needs macOS 13\.5"):
        headless.Headless(assets).request("forget_setups")


@pytest.mark.parametrize("workflow", [FILES / "pages.yml", ROOT / ".github/workflows/site.yml"])
def test_a_failed_deploy_can_be_run_again_alone_or_with_its_build(workflow):
    jobs = yaml.safe_load(workflow.read_bytes())["jobs"]
    [upload] = [step["with"] for step in jobs["build"]["steps"] if "upload-pages" in step.get("uses", "")]
    [deploy] = jobs["deploy"]["steps"]
    # Each attempt at the build has a name of its own, and the deploy takes it from the last that ran.
    assert "${{ github.run_attempt }}" in upload["name"]
    assert jobs["build"]["outputs"] == {"artifact": upload["name"]}
    assert deploy["with"] == {"artifact_name": "${{ needs.build.outputs.artifact }}"}
    assert jobs["deploy"]["needs"] == "build"
