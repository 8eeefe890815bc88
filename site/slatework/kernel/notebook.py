"""What an exported notebook imports in order to show an `explore` under desktop Python."""

import builtins
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .controls import PROVIDED, download, listing
from .figures import is_figure


def provide_controls() -> None:
    """As built-ins, so that a lesson's own name of the same spelling wins, as it does in the browser."""
    vars(builtins).update(PROVIDED)


def show_view(view: Callable[..., Any], **values: Any) -> None:
    """Calls `view` with each control at its first value, or at the one given here."""
    arguments = {}
    for name, parameter in inspect.signature(view).parameters.items():
        argument = parameter.default.argument(values.get(name))
        arguments[name] = argument[0] if parameter.default.spec["type"] == "table" else argument
    result = view(**arguments)
    for item in result if isinstance(result, tuple | list) else [result]:
        if is_figure(item):
            item.show()
        elif isinstance(item, download):
            Path(item.filename).write_text(item.text(), "utf-8", newline="")
        elif item is not None:
            print(item.code if isinstance(item, listing) else item)
