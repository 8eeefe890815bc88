"""Makes a site work when opened from disk, where a page can load scripts but cannot fetch."""

import base64
import json

from .site import Site
from .templating import TEMPLATES

# What the page's loader fetches. The other side is `static/portable/start.ts`.
FETCHED = (".pack", ".bin", ".wasm", ".json")


def adapt(site: Site, frame_script: str, worker_script: str) -> None:
    # A file that a lesson links to for download keeps its own form too.
    linked = b"".join(map(site.read, site.pages))
    for name in [worker_script, *(name for name in site.files if name.endswith(FETCHED))]:
        encoded = base64.b64encode(site.read(name))
        site.files[f"{name}.js"] = b'slateworkArrived(%s,"%s")' % (json.dumps(name).encode(), encoded)
        if f'href="../{name}'.encode() not in linked:
            del site.files[name]
    site.files["store.html"] = TEMPLATES.get_template("store.html").render(script=frame_script).encode()
