"""Runs first inside Pyodide, and spares its start the event loop and the package installer.

The kernel uses neither, and between them they import half of the modules that start-up would need. Pyodide
gets stand-ins while it starts. `finish` removes them, so that lesson code imports the real modules.
"""

import gc
import site
import sys
from pathlib import Path

STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Path(site.getsitepackages()[0]),
        "DSO_DIR": Path("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
}

for name, contents in STAND_INS.items():
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(contents)
# Start-up makes a great many objects and no garbage, so collecting meanwhile is wasted.
gc.disable()


def finish() -> None:
    for name in STAND_INS:
        del sys.modules[name]
    gc.freeze()
    gc.enable()
