"""`new`: starts a course from the files beside this one."""

import json
import secrets
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from ..course.faults import Refusal
from ..course.nodes import slug_of
from ..engine.locate import INSTALLED
from ..engine.node import run_step
from ..engine.wheels import zipped
from ..write import put

FILES = Path(__file__).parent / "files"
# Kept under other names here, where they would act on Slatework's own repository.
RENAMED = {"pages.yml": ".github/workflows/pages.yml", "gitignore": ".gitignore"}


def public_origin() -> str | None:
    """The address that this Slatework was installed from, if GitHub's machines can install from it too."""
    if not INSTALLED.exists():
        return None
    origin = json.loads(metadata.distribution("slatework").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    return (f"git+{url}@{commit}" if commit else url) if url.startswith("https://") else None


def own_wheel() -> tuple[str, bytes]:
    if not INSTALLED.exists():
        from ..engine.bundle.checkout import ROOT

        with tempfile.TemporaryDirectory() as out:
            # As an address, since pip takes a path that ends in [brackets] for a list of extras.
            pip = ("-m", "pip", "wheel", "--no-deps", "-w", out, ROOT.as_uri())
            run_step("build a wheel", sys.executable, *pip, cwd=ROOT)
            wheel = next(Path(out).glob("*.whl"))
            return wheel.name, wheel.read_bytes()
    # An installed wheel is its own files, less those that the installer added.
    installed = metadata.distribution("slatework")
    added = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")
    kept = [f for f in installed.files or [] if f.hash and f.parts[0] != ".." and f.name not in added]
    record = f"slatework-{installed.version}.dist-info/RECORD"
    lines = [f"{f.as_posix()},{f.hash.mode}={f.hash.value},{f.size}\n" for f in kept if f.hash]
    files = {f.as_posix(): f.read_binary() for f in kept} | {
        record: "".join([*lines, f"{record},,\n"]).encode()
    }
    return f"slatework-{installed.version}-py3-none-any.whl", zipped(files)


def start_course(folder: Path, source: str | None) -> list[str]:
    """Returns the files made. If any of them is there already, nothing is written."""
    names = {path: path.relative_to(FILES).as_posix() for path in sorted(FILES.rglob("*")) if path.is_file()}
    files = {RENAMED.get(name, name): path.read_bytes() for path, name in names.items()}
    course_id = f"{slug_of(folder.resolve().name) or 'course'}-{secrets.token_hex(3)}"
    files["lessons/course.toml"] = files["lessons/course.toml"].replace(b"COURSE_ID", course_id.encode())
    # A new repository often has these two already, and a course can do without ours.
    files = {
        n: data
        for n, data in files.items()
        if n not in ("README.md", ".gitignore") or not (folder / n).exists()
    }
    wanted = [*(folder / name for name in [*files, "slatework.txt"]), *folder.glob("slatework-wheel/*.whl")]
    if taken := [path for path in wanted if path.exists()]:
        raise Refusal(f"{taken[0]} is there already, so nothing was written. Name a new folder.")
    if not (source := source or public_origin()):
        name, files_of_wheel = own_wheel()
        source = f"./slatework-wheel/{name}"
        files[source.removeprefix("./")] = files_of_wheel
    files["slatework.txt"] = f"# Where the Pages workflow installs Slatework from.\n{source}\n".encode()
    put((folder / name, data) for name, data in files.items())
    return list(files)
