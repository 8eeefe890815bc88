"""Data flows one way: parse, evaluate, render, write."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from support.courses import ROOT

PACKAGE = ROOT / "site" / "slatework"
MAY_IMPORT = {"kernel": set(), "course": set(), "engine": {"course"}, "render": {"course", "engine"}}


def imports_of(path):
    """The package's own modules and names that a module imports, in full."""
    package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("stage", MAY_IMPORT)
def test_a_stage_imports_only_from_those_before_it(stage):
    used = {name.split(".")[1] for path in (PACKAGE / stage).rglob("*.py") for name in imports_of(path)}
    assert used - {stage} == MAY_IMPORT[stage]


def test_no_modules_import_each_other():
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in PACKAGE.rglob("*.py")
    }
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in paths.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == set(paths)
