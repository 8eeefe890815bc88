"""Puts adapters around a library's functions and methods."""

import gc
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

Function = Callable[..., Any]


def replace(owner: Any, names: str, adapter: Callable[[Function], Function]) -> None:
    # A class written in C refuses assignment, but the dict behind its read-only view does not.
    members = gc.get_referents(vars(owner))[0] if isinstance(owner, type) else vars(owner)
    for name in names.split():
        members[name] = wraps(members[name])(adapter(members[name]))
    sys._clear_internal_caches()  # type: ignore[attr-defined]
