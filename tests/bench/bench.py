"""What every group of measurements shares."""

import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

from slatework.course.folder import read_course
from support import browsers
from support.courses import ROOT
from support.hosting import Host
from support.student import Student

from . import peers

expect.set_options(timeout=120_000)
SETTLE_SECONDS = 1.5


class Bench:
    def __init__(self, playwright, scratch, runs):
        self.playwright, self.scratch, self.runs = playwright, scratch, runs
        self.site = scratch / "slatework"
        self.host = Host()
        self.host.compress = True
        self.base = self.host.publish(self.site, "/slatework/")

    def cell(self, id):
        """The setup and the code of a cell of the from-scratch lesson."""
        lesson = next(
            each for each in read_course(ROOT / "lessons", []).lessons if each.slug == "pca-from-scratch"
        )
        first_line = (ROOT / lesson.file).read_text("utf-8").partition(f"{{#{id}}}")[0].count("\n") + 1
        job = next(job for job in lesson.jobs if job.op == "prove_cell" and job.line == first_line)
        return "\n".join(code.text for code in job.setup), job.arguments["code"]

    @cached_property
    def peers(self):
        found = peers.make("\n".join(self.cell("first-cell")))
        self.host.publish(peers.SITES, "/peers/")
        return found

    @contextmanager
    def profile(self, **options):
        """A new browser profile on disk, with the caches that a student's has."""
        folder = tempfile.mkdtemp(dir=self.scratch)
        path = browsers.find_chromium(self.playwright)
        launch = self.playwright.chromium.launch_persistent_context
        with launch(folder, executable_path=path, args=browsers.ARGUMENTS, **options) as context:
            context.set_default_timeout(120_000)
            # A student's browser is already open. This one is still starting, on the same cores.
            time.sleep(SETTLE_SECONDS)
            yield context
        shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def student(self, base=None):
        with self.profile(service_workers="block") as context:
            yield Student(context.pages[0], base or self.base)


def seconds_for(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median(values):
    return statistics.median(values)


def say(what, result):
    print(f"  {what:<66} {result}", flush=True)


def say_ms(what, values):
    values = sorted(values)
    say(what, f"{median(values):.0f} ms (95th percentile {values[int(0.95 * (len(values) - 1))]:.0f} ms)")
