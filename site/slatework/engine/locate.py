"""Finds the built front end and Python runtime: a wheel carries them, and a checkout builds them."""

from pathlib import Path

from .assets import Assets, say

INSTALLED = Path(__file__).parent.parent / "built"


def find_assets() -> Assets:
    if INSTALLED.exists():
        return Assets.read(INSTALLED)
    from . import bundle  # its tools come with a checkout alone

    return bundle.prepare(say)


def find_version() -> str:
    import tomllib
    from importlib import metadata

    if INSTALLED.exists():
        return metadata.version("slatework")
    project = Path(__file__).parents[3] / "pyproject.toml"
    return str(tomllib.loads(project.read_text("utf-8"))["project"]["version"])
