"""Live Python, and what students do to it."""

import re

import pytest
from playwright.sync_api import expect

from support import hosting
from support.student import action, check

CATCHES_EVERYTHING = """
print("begun")
while True:
    try:
        while True:
            pass
    except BaseException:
        pass
"""
ENDLESS = {
    "a loop": "print('begun')\nwhile True: pass",
    "a loop that catches everything": CATCHES_EVERYTHING,
    "a huge SVD": "M = np.arange(9e6).reshape(3000, 3000) % 977\nprint('begun')\nnp.linalg.svd(M)",
    "printing": "while True: print('begun' * 20)",
    "sleep": "import time\nprint('begun')\ntime.sleep(60)",
}
FATAL = {
    "def f(): return f()\nf()": "kept calling itself",
    "class A:\n    def __repr__(self): return repr(self)\nA()": "restarted|kept calling itself",
    "np.ones((50_000, 25_000))": "more memory",
    "np.ones((16_000, 16_000)), np.ones((16_000, 16_000)), np.ones((16_000, 16_000))": "more memory",
    "exit()": "asked Python to exit",
    "import os; os._exit(0)": "restarted",
    "input('Name?')": "Put the value in a variable",
    "import pandas": "not available here.*NumPy",
    "import matplotlib.pyplot": "not available here.*Plotly",
}
# The page's own clock, moved by hand, shows that Stop needs less than a second of waiting on any machine.
STOP_WITHIN_MS = 900


@pytest.fixture
def cell(student):
    return student.open("code", "sandbox")


def expect_code_kept_and_next_run_works(student, cell, code):
    expect(cell.locator(".cm-content")).to_contain_text(code.strip().split("\n")[-1].strip())
    expect(student.run(student.page.locator("#other"))).to_have_text("total 16.0 mm or 0.63 in")


@pytest.mark.parametrize("name", ENDLESS)
def test_stop_ends_a_run_within_a_second(student, name):
    student.page.clock.install()
    cell = student.open("code", "sandbox")
    output = student.start(cell, ENDLESS[name])
    expect(output).to_contain_text("begun")
    student.page.clock.pause_at(student.page.evaluate("Date.now()") / 1000 + 5)
    action(cell, "stop").click()
    student.page.clock.run_for(STOP_WITHIN_MS)
    expect(output).to_contain_text("Stopped.")
    student.page.clock.resume()
    expect_code_kept_and_next_run_works(student, cell, ENDLESS[name])


def test_stop_interrupts_a_plain_loop_without_restarting_python(student):
    student.page.clock.install()
    cell = student.open("code", "sandbox")
    output = student.start(cell, "import sys\nsys.still_here = True\nprint('begun')\nwhile True: pass")
    expect(output).to_contain_text("begun")
    student.page.clock.pause_at(student.page.evaluate("Date.now()") / 1000 + 5)
    action(cell, "stop").click()
    expect(output).to_contain_text("Stopped.")
    student.page.clock.resume()
    expect(student.run(cell, "import sys\nsys.still_here")).to_have_text("True")


def test_code_that_cannot_work_gets_a_plain_message_and_the_next_run_works(student, cell):
    for code, message in FATAL.items():
        expect(student.run(cell, code)).to_contain_text(re.compile(message))
        expect_code_kept_and_next_run_works(student, cell, code)
    assert len(student.page.workers) == 1


def test_output_streams_and_is_capped(student, cell):
    output = student.start(cell, "while True: print('x' * 99)")
    expect(output).to_contain_text("Output past 100 kB is not shown.")
    expect(action(cell, "stop")).to_be_visible()
    assert len(output.locator("pre").text_content()) == 100_000
    action(cell, "stop").click()
    expect(action(student.page, "next")).to_be_in_viewport()


def test_a_cell_runs_on_shift_enter_and_shows_its_value_figure_and_arrays(student, cell):
    student.type_code(
        cell,
        "import plotly.graph_objects as go\nM = np.outer(rain, rain[:2])\n"
        "go.Figure(go.Bar(y=rain)).show()\nM.shape",
    )
    student.page.keyboard.press("Shift+Enter")
    output = cell.locator("[data-output]")
    expect(output.locator(".value")).to_have_text("(4, 2)")
    expect(output.locator(".barlayer .point")).to_have_count(4)
    cell.get_by_role("button", name="M (4, 2)").click()
    expect(cell.locator(".array-values tr").last.locator("td")).to_have_text(["4", "12"])
    cell.get_by_role("button", name="Heat map").click()
    expect(cell.locator(".heat td")).to_have_count(8)


def test_a_traceback_shows_only_the_students_lines_and_explains_the_slip(student, cell):
    output = student.run(cell, "def middle(a):\n    return np.median(a, axis=1)\nmiddle(rain)")
    expect(output.locator(".frame")).to_have_text(["Line 3middle(rain)", "Line 2return np.median(a, axis=1)"])
    expect(output).to_contain_text("There is no axis 1")


def test_no_cell_can_spoil_another(student, cell):
    student.run(cell, "rain[:] = 0\nnp.set_printoptions(precision=0)\ndel np")
    expect(student.run(cell, "print(np.sqrt(rain[1:2]))")).to_have_text("[1.73205081]")


def test_reset_brings_the_lessons_code_back_and_can_be_undone(student, cell):
    student.type_code(cell, "my_own = 1")
    action(cell, "reset").click()
    expect(cell.locator(".cm-content")).to_have_text('print("mean", rain.mean())')
    student.page.get_by_role("button", name="Undo").click()
    student.page.reload()
    expect(cell.locator(".cm-content")).to_have_text("my_own = 1")


def test_restart_undoes_damage_to_the_interpreter(student, cell):
    student.run(cell, "np.sqrt = None")
    student.page.locator("[data-python]").click()
    action(student.page, "restart").click()
    student.page.keyboard.press("Escape")
    expect(student.run(cell, "print(np.sqrt(4))")).to_have_text("2.0")


def test_a_check_behind_a_long_run_says_so_and_offers_stop(student, cell):
    expect(student.start(cell, "print('begun')\nwhile True: pass")).to_contain_text("begun")
    activity = student.open("code", "total")
    activity.locator("input").fill("np.sum(rain)")
    action(activity, "check").click()
    expect(activity).to_contain_text("Python is busy with other code")
    activity.get_by_role("button", name="Stop it").click()
    expect(activity).to_have_attribute("data-state", "right")


def test_a_check_is_given_ten_seconds(student):
    student.page.clock.install()
    activity = student.open("code", "total")
    student.wait_for_python()
    activity.locator("input").fill("print('begun') or sum(1 for _ in iter(int, 1))")
    action(activity, "check").click()
    expect(activity.locator("[data-output]")).to_contain_text("begun")
    student.page.clock.run_for(11_000)
    expect(activity.locator("[data-output]")).to_contain_text("stopped after 10 s")
    expect(activity).to_have_attribute("data-state", "open")


def test_run_may_be_pressed_while_python_loads(student, host):
    host.fates["start"] = "hold"
    cell = student.open("code", "sandbox")
    output = student.start(cell)
    expect(cell).to_contain_text(re.compile(r"Loading Python \d+%"))
    host.fates.clear()
    expect(output).to_have_text("mean 4.0")


def test_a_library_that_has_not_arrived_yet_is_fetched_in_the_middle_of_a_run(student, host):
    host.fates["common"] = "hold"  # the page's own downloads queue up behind this one
    cell = student.open("code", "sandbox")
    code = "import sqlite3, numpy.polynomial\nprint(np.fft.fft([1, 1]).real, 'é'.encode('cp1252'))"
    output = student.start(cell, code)
    student.wait_for_python()
    expect(output).to_have_text(r"[2. 0.] b'\xe9'")


def test_python_restarts_with_no_network_and_nothing_in_the_browsers_cache(student, host):
    cell = student.open("code", "sandbox")
    expect(student.run(cell)).to_have_text("mean 4.0")
    while not any("common" in path for path in host.requests):
        student.page.wait_for_timeout(50)
    host.gone = True
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
    expect(student.run(cell, "import os\nos._exit(0)")).to_contain_text("restarted")
    expect(student.run(cell, "print(6 * 7)")).to_have_text("42")


@pytest.mark.parametrize("fate", ["refuse", "cut"])
@pytest.mark.parametrize("file", [".wasm", "/worker-"])
def test_a_failed_download_says_so_offers_a_retry_and_leaves_the_rest_working(student, host, file, fate):
    host.fates[file] = fate
    choice = student.open("code", "norm")
    expect(student.page.locator("[data-python]")).to_have_text("Python unavailable")
    choice.locator(".option", has_not_text="$5").locator("input").check()
    check(choice, "right")
    output = student.run(student.open("code", "sandbox"))
    expect(output).to_contain_text("Python could not be downloaded")
    host.fates.clear()
    output.get_by_role("button", name="Try again").click()
    expect(output).to_have_text("mean 4.0")


def test_progress_under_gzip_rises_and_never_passes_100(student, host):
    # Slow enough that the download cannot finish before the page is there to show it.
    host.compress, host.link = True, (4e6, 0)
    student.page.add_init_script(
        """window.seen = [];
        new MutationObserver(() => {
          const found = /(\\d+)%/.exec(document.querySelector("[data-python]")?.textContent);
          if (found) seen.push(Number(found[1]));
        }).observe(document, { subtree: true, childList: true });"""
    )
    student.open("code")
    student.wait_for_python()
    seen = student.page.evaluate("seen")
    assert seen == sorted(seen) and len(set(seen)) > 2 and seen[-1] == 100


def test_student_code_cannot_reach_the_sites_storage(student, cell):
    code = "import js\n[hasattr(js, name) for name in ('indexedDB', 'caches', 'localStorage', 'Worker')]"
    expect(student.run(cell, code)).to_have_text("[False, False, False, False]")


@pytest.mark.parametrize("suffix", [".wasm", ".js"])
def test_python_starts_from_a_host_that_gives_its_files_the_wrong_type(student, monkeypatch, suffix):
    monkeypatch.setitem(hosting.TYPES, suffix, "text/plain")
    expect(student.run(student.open("code", "sandbox"))).to_have_text("mean 4.0")
