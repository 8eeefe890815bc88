"""Everything else that users call, on a small input and a large one."""

import json
import subprocess
import sys

import numpy as np

from support.clones import clean_environment, fresh_clone
from support.courses import RAINFALL, ROOT, build, write_course
from support.student import action

from .bench import say, seconds_for
from .building import command
from .interaction import settled, time_cell

SAMPLE = json.loads((RAINFALL.parent / "progress-v1.json").read_bytes())


def until(student, selector, act):
    """Seconds from an action until something matches the selector."""

    def work():
        act()
        student.page.evaluate(
            """selector => new Promise(done => {
              const look = () => (document.querySelector(selector) ? done() : setTimeout(look, 10));
              look();
            })""",
            selector,
        )

    return f"{seconds_for(work):.2f} s"


def first_setup(bench):
    clone, environment = fresh_clone(bench.scratch), clean_environment(bench.scratch)
    command = [sys._base_executable, "build.py"]
    took = seconds_for(
        lambda: subprocess.run(command, cwd=clone, env=environment, check=True, capture_output=True)
    )
    say("a fresh clone's set-up and first build", f"{took:.0f} s")


def report(bench):
    for size in (30, 300):
        files = {f"{n}.json": json.dumps(SAMPLE | {"profile": str(n), "name": str(n)}) for n in range(size)}
        folder = write_course(bench.scratch / f"class-{size}", files)
        times = [
            command("report", folder, "--course", RAINFALL, "--out", folder.with_suffix(".out"))[0]
            for _ in range(2)
        ]
        say(f"report on {size} students", f"{times[-1]:.2f} s")


def progress(bench):
    base = bench.host.publish(build(RAINFALL, bench.scratch / "rainfall"), "/rainfall/")
    for size in (500, 5000):
        log = [SAMPLE["log"][n % 2] | {"id": f"e{n}", "time": 1.7e12 + n * 4e6} for n in range(size)]
        file = {"name": "p.json", "mimeType": "", "buffer": json.dumps(SAMPLE | {"log": log}).encode()}
        with bench.student(base) as student:
            student.page.goto(base)
            chooser = student.page.get_by_label("Import")
            imported = until(
                student, "[data-imported]:not(:empty)", lambda c=chooser, f=file: c.set_input_files(f)
            )
            review = until(student, "[data-rest]:not([hidden])", student.open_review)
            say(f"{size} attempts", f"import {imported}; the review page {review}")


def in_the_course(bench):
    with bench.student() as student:
        page = student.page
        say(
            "opening a lesson until its first figure",
            until(student, "[data-drawn]", lambda: student.open("pca-idea")),
        )
        settled(student, "pca-from-scratch", "first-cell")
        action(page, "search").click()
        say(
            "first search",
            until(student, "[data-search] li", lambda: page.get_by_role("searchbox").fill("share")),
        )
        page.keyboard.press("Escape")
        cell = settled(student, "pca-from-scratch", "digits-scatter")
        say(
            "first Plotly figure from a cell",
            until(student, "#digits-scatter [data-drawn]", action(cell, "run").click),
        )
        say("  the same cell again", f"{time_cell(student, 'digits-scatter', 1)[0] / 1000:.2f} s")
        lab = settled(student, "pca-in-practice", "your-data")
        for rows, columns in ((5000, 30), (50_000, 30), (100, 2000), (1000, 2000)):
            path = bench.scratch / f"table-{rows}.csv"
            np.savetxt(path, np.random.default_rng(rows).normal(size=(rows, columns)), "%.4f", ",")

            def choose(path=path):
                lab.locator("[data-file]").set_input_files(path)
                page.wait_for_timeout(200)

            drawn = '#your-data .stage[aria-busy="false"]'
            say(f"the lab on {rows:,} x {columns:,}", until(student, drawn, choose))
    portable = build(ROOT / "lessons", bench.scratch / "portable", portable=True)
    with bench.student(portable.as_uri() + "/") as student:
        done = '#first-cell [data-output][aria-busy="false"]'
        say(
            "the portable build until its first result",
            until(student, done, lambda: student.start(student.open("pca-from-scratch", "first-cell"))),
        )


def measure(bench):
    first_setup(bench)
    report(bench)
    progress(bench)
    in_the_course(bench)
