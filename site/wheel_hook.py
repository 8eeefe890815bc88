"""Builds the front end and the Python runtime into the wheel, so that users need no Node of their own."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout builds them when first used
        sys.path.insert(0, str(Path(__file__).parent))
        from slatework.engine import bundle

        build_data["force_include"][str(bundle.prepare(print).folder)] = "slatework/built"
