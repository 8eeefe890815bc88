"""Data flows one way: parse, evaluate, render, write."""

import ast
from importlib.util import resolve_name

import pytest

from support.courses import ROOT

PACKAGE = ROOT / "site" / "slatework"
MAY_IMPORT = {"kernel": set(), "course": set(), "engine": {"course"}, "render": {"course", "engine"}}


@pytest.mark.parametrize("stage", MAY_IMPORT)
def test_a_stage_imports_only_from_those_before_it(stage):
    used = set()
    for path in (PACKAGE / stage).rglob("*.py"):
        package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                used.add(resolve_name("." * node.level + (node.module or ""), package).split(".")[1])
    assert used - {stage} == MAY_IMPORT[stage]
