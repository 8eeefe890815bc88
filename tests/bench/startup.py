"""From navigation to the first printed NumPy result."""

import json
from pathlib import Path

from .bench import median, say
from .peers import Page

CLOCK = Path(__file__).with_name("clock.js").read_text("utf-8")
OURS = Page(
    "slatework/pca-from-scratch/index.html#first-cell",
    "#first-cell [data-action=run]",
    "#first-cell [data-output]",
)
RESULT = "[6.5 4. ]"
SLOW_LINK = (20e6 / 8, 0.04)


def visit(bench, context, page):
    """Seconds until the result, and megabytes sent until then."""
    tab = context.new_page()
    watched = json.dumps({"run": page.run, "output": page.output, "result": RESULT})
    tab.add_init_script(f"{CLOCK}\nwindow.outcome = untilResult({watched}).then(time => [time, Date.now()]);")
    bench.host.sent.clear()
    tab.goto(f"{bench.host.origin}/{page.path}", wait_until="commit")
    milliseconds, then = tab.evaluate("outcome")
    return tab, milliseconds / 1000, sum(size for at, size in bench.host.sent if at <= then / 1000) / 1e6


def measure(bench):
    pages = {"Slatework": OURS, **bench.peers}
    found = {}
    # The first round only fills the server's own cache of gzipped files.
    for round in range(bench.runs + 1):
        for name, page in pages.items():
            taken = {}
            with bench.profile() as context:
                tab, taken["first visit, loopback (s)"], taken["bytes until the result (MB)"] = visit(
                    bench, context, page
                )
                tab.wait_for_timeout(5000)
                tab.close()
                taken["return visit (s)"] = visit(bench, context, page)[1]
            if round:
                bench.host.link = SLOW_LINK
                with bench.profile() as context:
                    taken["first visit, 20 Mbit/s and 40 ms (s)"] = visit(bench, context, page)[1]
                bench.host.link = None
                for what, value in taken.items():
                    found.setdefault(what, {}).setdefault(name, []).append(value)
    for what, values in found.items():
        ours, *others = map(median, values.values())
        beside = (
            f"{name} {other:.2f} ({other / ours:.2f}x)"
            for name, other in zip(bench.peers, others, strict=True)
        )
        say(what, f"{ours:.2f}; {'; '.join(beside)}")
