"""What a hosted site needs in order to work offline and to be installed as an app."""

import json

from ..course.tree import Course
from ..engine.assets import Assets
from .site import Site

# A browser keeps to the address that it registered, so this file has no hash in its name.
SCRIPT = "service-worker.js"
ICONS = {
    "icon-192.png": {"sizes": "192x192", "type": "image/png"},
    "icon-512.png": {"sizes": "512x512", "type": "image/png"},
    "icon-maskable.png": {"sizes": "512x512", "type": "image/png", "purpose": "maskable"},
}


def add(site: Site, course: Course, assets: Assets) -> None:
    icons = [{"src": f"assets/{assets.files[name].name}", **about} for name, about in ICONS.items()]
    manifest = {
        "name": course.title,
        "description": course.description,
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "icons": icons,
    }
    site.files["manifest.json"] = json.dumps(manifest).encode()
    stored = {
        "version": site.version,
        "pages": [*site.pages, "manifest.json"],
        "assets": [name for name in site.files if name.startswith("assets/")],
    }
    site.files["offline.json"] = json.dumps(stored).encode()
    site.files[SCRIPT] = assets.files[SCRIPT].read_bytes()
    site.files[".nojekyll"] = b""
