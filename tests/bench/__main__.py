import tempfile
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from slatework.engine.assets import say
from support import browsers
from support.courses import ROOT, build

from . import building, interaction, others, startup
from .bench import Bench

GROUPS = {"startup": startup, "interaction": interaction, "building": building, "others": others}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--runs", default=5, show_default=True, help="How many runs each median is taken over.")
def main(groups, runs):
    """Time Slatework, beside PyScript and JupyterLite. Run nothing else on the machine meanwhile."""
    browsers.install_chromium(say)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        bench = Bench(playwright, Path(scratch), runs)
        build(ROOT / "lessons", bench.site)
        for name in groups or GROUPS:
            print(f"\n{name}")
            GROUPS[name].measure(bench)


main(prog_name="python build.py bench")
