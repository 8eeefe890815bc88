"""The waits after Python is ready, and memory over a long sitting."""

import math

import psutil
from playwright.sync_api import expect

from support.courses import ROOT
from support.student import action, centre_of

from .bench import median, say, say_ms
from .startup import CLOCK


def timed(student, event, watched, done, act, count):
    """`act` is called with 0, 1, 2 and so on. The first, which may load things, is not counted."""
    page = student.page
    page.evaluate(CLOCK + "; null")
    page.evaluate("given => timeEach(...given)", [event, watched, done])
    for number in range(count + 1):
        act(number)
        page.evaluate("count => recorded(count)", number + 1)
    return page.evaluate("times")[1:]


def settled(student, lesson, id):
    element = student.open(lesson, id)
    student.wait_for_python()
    student.page.wait_for_timeout(3000)
    return element


def time_cell(student, id, count):
    cell = settled(student, "pca-from-scratch", id)
    output = f"#{id} [data-output]"
    return timed(
        student, "click", output, '[aria-busy="false"]', lambda _: action(cell, "run").click(), count
    )


def time_slides(student, count):
    """Until the next slide has been laid out and painted."""
    return student.page.evaluate(
        """async count => {
          const times = [];
          while (times.length < count) {
            await new Promise(requestAnimationFrame);
            const started = performance.now();
            document.querySelector("nav [data-action=next]").click();
            await new Promise(done => setTimeout(done));
            times.push(performance.now() - started);
            await new Promise(done => setTimeout(done, 400));
          }
          return times;
        }""",
        count,
    )


def pictures(student):
    picture = settled(student, "pca-idea", "turn-the-line")
    picture.get_by_label("Data set").select_option("200 points")
    mouse, (x, y) = student.page.mouse, centre_of(picture.locator('[data-layer="centre"]'))
    mouse.move(*centre_of(picture.get_by_role("slider")))
    mouse.down()

    def turn(step):
        mouse.move(x + 150 * math.cos(0.2 + step / 40), y - 150 * math.sin(0.2 + step / 40))

    say_ms(
        "projection drag, 200 points",
        timed(student, "pointerrawupdate", '[data-value="degrees"]', "*", turn, 100),
    )
    mouse.up()
    for id, what in [
        ("rebuild-digit", "digits rebuilt on a slider move"),
        ("digits-map", "another of 1797 digits picked"),
    ]:
        slider = settled(student, "pca-from-scratch", id).get_by_role("slider").first
        times = timed(
            student,
            "input",
            f"#{id} .stage",
            '[aria-busy="false"]',
            lambda _, s=slider: s.press("ArrowRight"),
            30,
        )
        say_ms(what, times)


def bare_pyodide(bench, student, id, runs):
    assert bench.peers
    setup, code = bench.cell(id)
    files = {
        name: (ROOT / "lessons" / name).read_text("utf-8")
        for name in ("data/digits.csv", "python/sklearn/datasets.py")
    }
    writes = "".join(
        f"Path({name.removeprefix('python/')!r}).write_text({text!r})\n" for name, text in files.items()
    )
    setup = f"from pathlib import Path\nPath('data').mkdir()\nPath('sklearn').mkdir()\n{writes}{setup}"
    student.page.goto(f"{bench.host.origin}/peers/pyscript/settings.json")
    return student.page.evaluate(
        """job => new Promise(done => {
          const worker = new Worker("bare-worker.js", { type: "module" });
          worker.onmessage = ({ data }) => done(data);
          worker.postMessage(job);
        })""",
        {"setup": setup, "code": code, "runs": runs + 1},
    )[1:]


def memory(student):
    cell, page = settled(student, "pca-from-scratch", "first-cell"), student.page
    session, sizes = page.context.new_cdp_session(page), []
    for _ in range(10):
        for _ in range(50):
            student.run(cell)
        page.locator("[data-action=restart]").dispatch_event("click")
        expect(student.run(cell)).to_contain_text("shape")
        page.wait_for_timeout(2500)
        session.send("HeapProfiler.collectGarbage")
        tabs = [
            each
            for each in psutil.Process().children(recursive=True)
            if "--type=renderer" in " ".join(each.cmdline())
        ]
        sizes.append(round(max(each.memory_info().rss for each in tabs) / 1e6))
    say(
        "the tab's memory after each 50 runs and a restart (MB)",
        f"{sizes}; workers left: {len(page.workers)}",
    )


def measure(bench):
    with bench.student() as student:
        pictures(student)
    with bench.student() as student:
        say_ms("Run on a toy cell", time_cell(student, "first-cell", 30))
        blank = settled(student, "pca-from-scratch", "eigh-fill")

        def answer(number):
            blank.locator("[data-code-blank] input").fill(f"np.cov(Xc.T) + 0 * {number}")
            action(blank, "check").click()

        say_ms(
            "Check on a toy blank", timed(student, "click", "#eigh-fill", '[data-state="right"]', answer, 30)
        )
        student.open("pca-from-scratch", "first-cell")
        say_ms("next slide", time_slides(student, 40))
        ours, bare = (
            median(time_cell(student, "digits-k", 15)),
            median(bare_pyodide(bench, student, "digits-k", 15)),
        )
        say("the digits cell", f"{ours:.0f} ms; bare Pyodide {bare:.0f} ms ({ours / bare:.2f} times as long)")
    with bench.student() as student:
        memory(student)
