"""Small courses written on the spot, and the real command run on them."""

import os
import re
import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

from slatework.builder import Builder
from slatework.render.site import Options
from slatework.write import write_site

ROOT = Path(__file__).parent.parent.parent
RAINFALL = ROOT / "tests" / "fixtures" / "rainfall"
COMMAND = [sys.executable, "-P", "-m", "slatework"]
# The course and options of each site that `build` has made.
BUILT_FROM = {}


def environment():
    return os.environ | {"PYTHONPATH": str(ROOT / "site")}


def write_course(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(data)
    return folder


def build(folder, out, **options):
    BUILT_FROM[out] = folder, options
    with Builder(folder, Options(**options)) as builder:
        write_site(builder.build(), out)
    return out


def slatework(*arguments, cwd):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, encoding="utf-8")


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


@contextmanager
def serving(folder):
    command = [*COMMAND, "serve", "--no-open", "--port", str(free_port())]
    with subprocess.Popen(
        command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
