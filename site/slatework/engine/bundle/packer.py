"""Runs inside stock Pyodide, with the build's cache folder at /cache.

`compile FOLDER` turns sources into bytecode. `trace SITE` records which modules each stage imports,
so imports here wait until they are needed: anything imported earlier would count as start-up.
"""

import sys


def compile_tree(folder: str) -> None:
    import py_compile
    import shutil
    from pathlib import Path

    for source in Path("/cache/source", folder).rglob("*"):
        if source.is_dir():
            continue
        name = source.relative_to("/cache/source")
        target = Path("/cache/compiled", name)
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".py":
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(source), f"{target}c", f"/{name}", True, invalidation_mode=unchecked)
        else:
            shutil.copyfile(source, target)


def start() -> None:
    import numpy as np

    from slatework.kernel.requests import OPERATIONS

    for operation in OPERATIONS.values():
        __import__(f"slatework.kernel.{operation.split('.')[0]}")
    repr(np.linalg.svd(np.eye(2)))
    str(np.linalg.eigh(np.cov(np.eye(2)))[0])


def common() -> None:
    import gzip

    import numpy as np

    np.unique(np.random.default_rng(0).normal(size=2))
    np.loadtxt(gzip.decompress(gzip.compress(b"1,2")).decode("utf-8-sig").splitlines(), delimiter=",")
    for name in ("csv", "difflib", "numpy.ma", "numpy.typing", "slatework.kernel.tables.control"):
        __import__(name)


def plotly() -> None:
    import numpy as np
    import plotly.graph_objects as go
    from plotly.subplots import make_subplots

    figure = make_subplots(1, 2).add_trace(go.Scatter(x=np.arange(2), marker={"color": "red"}))
    figure.add_trace(go.Heatmap(z=np.eye(2), colorscale="Greys")).to_json()


def trace(site: str) -> None:
    sys.path.append(f"/cache/compiled/{site}")
    seen: set[str] = set()
    traced = {}
    for stage in (start, common, plotly):
        stage()
        # A module may be listed under a name other than its file's, as os.path is.
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        names = {spec.name for spec in specs if spec and spec.origin != "frozen"}
        traced[stage.__name__] = sorted(names - seen)
        seen |= names

    import json
    from pathlib import Path

    Path("/cache/traced.json").write_text(json.dumps(traced), "utf-8")


if __name__ == "__main__":
    {"compile": compile_tree, "trace": trace}[sys.argv[1]](sys.argv[2])
