"""The command line: the writing loop, builds, and how they grow with the course."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect

from support.courses import COMMAND, ROOT, environment, serving, write_course

from . import peers
from .bench import median, say, say_ms, seconds_for
from .interaction import time_slides

SLIDE = "## Slide {0}\n\nSome words, $x_{{{0}}}$ and `{0} * 2`{{.value}}.\n\n"
SLIDE += "::: choice\nIs {0} it?\n\n- [x] Yes\n- [ ] No\n:::\n\n"


def command(*arguments, cache=None):
    """Seconds, and the peak memory in MB of the largest process."""
    variables = environment() | ({"SLATEWORK_CACHE": str(cache)} if cache else {})
    measured = [sys.executable, "-P", Path(__file__).with_name("peak.py"), *COMMAND, *map(str, arguments)]
    return tuple(map(float, subprocess.check_output(measured, env=variables).split()))


def writing_loop(bench):
    lesson = shutil.copytree(ROOT / "lessons", bench.scratch / "writing/lessons") / "03-pca-from-scratch.md"
    text, fence = lesson.read_text("utf-8"), "```python run {#first-cell}\n"
    with serving(bench.scratch / "writing") as address, bench.student(address) as student:
        for what, edit in [("prose", "Edit {}.\n\n" + fence), ("a cell", fence + "edit = 'Edit {}.'\n")]:
            student.open("pca-from-scratch", "first-cell")
            times = []
            for number in range(bench.runs + 1):
                student.wait_for_python()
                student.page.wait_for_timeout(2000)
                with student.page.expect_event("domcontentloaded"):
                    lesson.write_text(text.replace(fence, edit.replace("{}", str(number))), "utf-8")
                    saved = time.time()
                expect(student.slide).to_contain_text(f"Edit {number}.")
                # The player's script has run, and so the slide is showing, once the document has loaded.
                shown = student.page.evaluate("performance.timing.domContentLoadedEventStart")
                times.append(shown - 1000 * saved)
            say_ms(f"saving the longest lesson to seeing it: {what}", times[1:])


def builds(bench):
    assert bench.peers
    ours, afresh, again = [], [], []
    for _ in range(bench.runs):
        ours.append(command("build", ROOT / "lessons", "--out", bench.site)[0])
        afresh.append(seconds_for(lambda: peers.build_jupyterlite(afresh=True)))
        again.append(seconds_for(peers.build_jupyterlite))
    beside = [f"{median(times):.2f} s ({median(times) / median(ours):.2f}x)" for times in (afresh, again)]
    say(
        "build, nothing changed",
        f"{median(ours):.2f} s; JupyterLite's empty site {beside[0]}, again {beside[1]}",
    )
    say(
        "check, nothing changed",
        f"{median(command('check', ROOT / 'lessons')[0] for _ in range(bench.runs)):.2f} s",
    )


def growth(bench):
    def cold_then_warm(what, folder):
        arguments = ("build", folder, "--out", folder.with_suffix(".site"))
        cold = command(*arguments, cache=folder.with_suffix(".cache"))
        with next(folder.glob("*.md")).open("a") as lesson:
            lesson.write("\nAn edit.\n")
        warm = command(*arguments, cache=folder.with_suffix(".cache"))
        say(
            what,
            f"cold {cold[0]:.1f} s and {cold[1]:.0f} MB; after an edit {warm[0]:.1f} s and {warm[1]:.0f} MB",
        )
        return folder.with_suffix(".site")

    for copies in (1, 10):
        folder = shutil.copytree(ROOT / "lessons", bench.scratch / f"copies-{copies}")
        for lesson in list(folder.glob("*.md")):
            for copy in range(1, copies):
                # Its own setup, so that no result is shared with the original.
                text = lesson.read_text("utf-8").replace(
                    "```python setup\n", f"```python setup\n_copy = {copy}\n"
                )
                lesson.with_stem(f"{lesson.stem}-{copy}").write_text(text, "utf-8")
        cold_then_warm(f"the course, {copies} times over", folder)
    for count in (100, 1000):
        folder = write_course(
            bench.scratch / f"slides-{count}", {"long.md": "".join(map(SLIDE.format, range(count)))}
        )
        site = cold_then_warm(f"a lesson of {count} slides", folder)
        with bench.student(bench.host.publish(site, f"/slides-{count}/")) as student:
            opening = seconds_for(lambda student=student: student.open("long"))
            say_ms(f"  its next slide, after opening in {opening:.2f} s", time_slides(student, 20))


def measure(bench):
    writing_loop(bench)
    builds(bench)
    growth(bench)
