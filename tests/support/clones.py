"""Slatework as a newcomer gets it: a fresh clone, with empty caches and no Node."""

import os
import shutil
import subprocess

from .courses import ROOT


def clean_environment(folder):
    """An environment whose PATH has git and nothing else, and whose caches are empty."""
    (folder / "bin").mkdir()
    for tool in ("git", "sh", "uname"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    kept = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    caches = {name: str(folder / name) for name in ("SLATEWORK_CACHE", "PIP_CACHE_DIR", "npm_config_cache")}
    return kept | caches | {"PATH": str(folder / "bin")}


def fresh_clone(parent):
    """A repository of the files as they are now, committed or not, in a folder with an awkward name."""
    folder = parent / "Łukasz's [new] 100% slatework (1)"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Copy"]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder
