"""The source checkout: its folders, its npm packages, and a record of finished set-up steps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..assets import digest, state_of
from ..node import NODE, NPM, run_step

ROOT = Path(__file__).resolve().parents[4]
CACHE = ROOT / ".cache"
MODULES = ROOT / "node_modules"


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in folder.rglob(pattern) if path.is_file())


@contextmanager
def stale(step: str, inputs: list[Path], folder: Path = CACHE, output: Path | None = None) -> Iterator[bool]:
    """Says whether a step must run: its inputs have changed, or its `output` folder has been touched.

    It counts as done only if the block ends without an error.
    """
    stamp = folder / f"{step}.done"
    given = digest(b"\0".join(path.read_bytes() for path in inputs))

    def state() -> bytes:
        return f"{given}{state_of(files_in(output)) if output else ''}".encode()

    needed = not stamp.exists() or stamp.read_bytes() != state()
    if needed:
        stamp.unlink(missing_ok=True)
    yield needed
    if needed:
        stamp.write_bytes(state())


def install_node_packages(say: Callable[[str], None], test_tools: bool = False) -> None:
    lock = [ROOT / "package-lock.json"]
    with stale("test-tools" if test_tools else "packages", lock, MODULES) as needed:
        if needed:
            say("Downloading " + ("the linters" if test_tools else "Pyodide, KaTeX, Plotly and the editor"))
            only = "--include=dev" if test_tools else "--omit=dev"
            run_step("download the npm packages", NODE, NPM, "ci", "--ignore-scripts", only, cwd=ROOT)
            with stale("packages", lock, MODULES):
                pass  # the test tools come with everything else
