"""Bundles `static/` with esbuild."""

import re
import shutil
import tempfile
from pathlib import Path

from ..assets import hashed_name
from ..node import NODE, run_step
from .checkout import MODULES, ROOT

# Classic scripts, because a page opened from disk cannot load modules.
SCRIPTS = {
    "lesson": "static/player/lesson.ts",
    "home": "static/study/home.ts",
    "review": "static/study/review.ts",
    "portable": "static/portable/start.ts",
    "store-frame": "static/portable/store-frame.ts",
    "service-worker": "static/offline/service-worker.ts",
    "search": "static/late/search.ts",
    "appearance": "static/theme/appearance.ts",
    "editor": "static/late/editor.ts",
    "dragging": "static/late/dragging.ts",
    "table": "static/late/table.ts",
    "style": "static/theme/index.css",
}
COPIED = {
    "plotly-2d.js": MODULES / "plotly.js-cartesian-dist-min/plotly-cartesian.min.js",
    "plotly-3d.js": MODULES / "plotly.js-gl3d-dist-min/plotly-gl3d.min.js",
}
NODE_ONLY = ["--external:node:*", "--external:ws"]


def esbuild(*arguments: str) -> None:
    common = ["--bundle", "--target=es2022", "--log-level=error", "--legal-comments=none", "--charset=utf8"]
    run_step("bundle the player", NODE, MODULES / "esbuild/bin/esbuild", *arguments, *common, cwd=ROOT)


def build(tools: Path) -> dict[str, bytes]:
    """Returns the page's files, and leaves the build's own Node script in `tools`."""
    with tempfile.TemporaryDirectory() as out:
        esbuild(
            *(f"{name}={source}" for name, source in SCRIPTS.items()),
            *("--loader:.woff2=file", "--loader:.woff=empty", "--loader:.ttf=empty", "--loader:.svg=dataurl"),
            *("--minify", "--format=iife", "--asset-names=[name]", f"--outdir={out}"),
        )
        # Pyodide looks some of its functions up by name, so its code is not minified again.
        esbuild(
            "static/python/worker.ts", "--format=esm", "--minify-whitespace", *NODE_ONLY, f"--outdir={out}"
        )
        files = {path.name: path.read_bytes() for path in sorted(Path(out).iterdir())}
    # KaTeX lists two older formats of each font. Emptied above, they would each still cost a request.
    files["style.css"] = re.sub(rb',url\(\) format\("\w+"\)', b"", files["style.css"])
    for name, data in files.items():
        if name.endswith(".woff2"):
            published = hashed_name(name, data)
            files["style.css"] = files["style.css"].replace(f"/{name}".encode(), f"/{published}".encode())
    shutil.rmtree(tools, ignore_errors=True)
    require = 'import{createRequire as _r}from"node:module";const require=_r(import.meta.url);'
    esbuild(
        *("static/python/headless.ts", "--format=esm", "--platform=node", *NODE_ONLY),
        *(f"--banner:js={require}", f"--outfile={tools / 'headless.mjs'}"),
    )
    return files | {name: path.read_bytes() for name, path in COPIED.items()}
