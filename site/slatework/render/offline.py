"""What a hosted site needs in order to work offline and to be installed as an app."""

import json

from ..course.tree import Course
from ..engine.assets import Assets
from .site import Site

# A browser keeps to the address that it registered, so this file has no hash in its name.
SCRIPT = "service-worker.js"


def add(site: Site, course: Course, assets: Assets) -> None:
    icon = {"src": f"assets/{assets.files['icon.svg'].name}", "sizes": "any", "type": "image/svg+xml"}
    manifest = {
        "name": course.title,
        "description": course.description,
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "icons": [icon],
    }
    site.files["manifest.json"] = json.dumps(manifest).encode()
    stored = {
        "version": site.version,
        "pages": [*site.pages, "manifest.json"],
        "assets": [name for name in site.files if name.startswith("assets/") and not name.endswith(".zip")],
    }
    site.files["offline.json"] = json.dumps(stored).encode()
    site.files[SCRIPT] = assets.files[SCRIPT].read_bytes()
    site.files[".nojekyll"] = b""
