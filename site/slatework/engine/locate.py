"""Finds the built front end and Python runtime: a wheel carries them, and a checkout builds them."""

from pathlib import Path

from .assets import Assets, say

INSTALLED = Path(__file__).parent.parent / "built"


def find_assets() -> Assets:
    if INSTALLED.exists():
        return Assets.read(INSTALLED)
    from . import bundle  # its tools come with a checkout alone

    return bundle.prepare(say)
