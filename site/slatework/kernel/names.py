"""What a piece of code does with names, read off its syntax tree."""

import ast
from typing import Any

import numpy as np


def bound_names(tree: ast.AST) -> set[str]:
    """The names that code assigns or defines outside its functions and classes."""
    if isinstance(tree, ast.FunctionDef | ast.ClassDef):
        return {tree.name}
    if isinstance(tree, ast.Name) and isinstance(tree.ctx, ast.Store):
        return {tree.id}
    if isinstance(tree, ast.comprehension):
        return set()
    return set().union(*map(bound_names, ast.iter_child_nodes(tree)))


def read_names(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def changed_names(tree: ast.AST) -> set[str]:
    """The names whose values code changes in place, as `a[0] = 1` and `a.sort()` do."""
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=ast.Name(name), ctx=ast.Store()) | ast.Expr(
                ast.Call(ast.Attribute(value=ast.Name(name)))
            ):
                found.add(name)
    return found


def read_by_functions(tree: ast.AST) -> set[str]:
    """The names that code's functions take from outside themselves."""
    found: set[str] = set()
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef | ast.Lambda):
            local = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            found |= read_names(function) - local.union(*map(bound_names, ast.iter_child_nodes(function)))
    return found


def tried_out(own: ast.AST, solution: ast.AST, values: dict[str, Any]) -> dict[str, Any]:
    """The values that a student's code may change only to try itself out, which the solution leaves alone."""
    data = {name for name in read_names(own) if isinstance(values.get(name), np.ndarray | list | dict | set)}
    relied_on = bound_names(own) & read_by_functions(own)
    changed = (bound_names(own) | data) - relied_on - bound_names(solution) - changed_names(solution)
    return {name: values[name] for name in changed & values.keys() if not callable(values[name])}
