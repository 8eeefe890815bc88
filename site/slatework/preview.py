"""`serve`: a local server for the course, which is rebuilt in memory on every save."""

import json
import os
import threading
import time
import webbrowser
import zlib
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import watchfiles

from .builder import Builder
from .course.faults import Refusal
from .course.files import lesson_paths
from .engine.assets import say
from .render.site import Options, Site
from .render.templating import TEMPLATES

# A fresh table holds Python's own types only. The system's can be wrong, as Windows' often is for .js.
TYPES = MimeTypes().types_map[True] | {".woff2": "font/woff2", ".webp": "image/webp"}
EVENTS = "preview-events"
FIRST_PORT, PORTS = 8100, 900


def usual_port(folder: Path) -> int:
    """The same every time, since the port is part of where the browser keeps progress."""
    return FIRST_PORT + zlib.crc32(os.fsencode(folder.resolve())) % PORTS


class Server(ThreadingHTTPServer):
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.site = Site()
        self.faults = ""
        self.changed = threading.Condition()

    def publish(self, site: Site, faults: str) -> None:
        with self.changed:
            self.site, self.faults = site, faults
            self.changed.notify_all()


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        site, path = self.server.site, urlsplit(self.path).path
        name = unquote(path).lstrip("/") + ("index.html" if path.endswith("/") else "")
        with suppress(ConnectionError):
            # The preview holds notes and drafts, so another site's name for this address gets nothing.
            if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
                self.send_error(HTTPStatus.MISDIRECTED_REQUEST)
            elif name == EVENTS:
                self.send_events()
            elif not site.files:
                self.send_file(
                    "index.html",
                    TEMPLATES.get_template("faults.html").render(faults=self.server.faults).encode(),
                )
            elif name in site.files:
                self.send_file(name, site.read(name))
            elif f"{name}/index.html" in site.files:
                self.begin(HTTPStatus.FOUND, {"Location": f"/{path.lstrip('/')}/"})
            elif name.endswith("/index.html"):  # a lesson that has been renamed
                self.begin(HTTPStatus.FOUND, {"Location": "/"})
            else:
                self.send_error(HTTPStatus.NOT_FOUND)

    def begin(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def send_file(self, name: str, data: bytes) -> None:
        headers = {
            "Content-Type": TYPES.get(Path(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(data)),
            "Cache-Control": "max-age=31536000, immutable" if name.startswith("assets/") else "no-store",
        }
        self.begin(HTTPStatus.OK, headers)
        self.wfile.write(data)

    def send_events(self) -> None:
        """Tells the page which build is current, now and after each save."""
        self.begin(HTTPStatus.OK, {"Content-Type": "text/event-stream", "Cache-Control": "no-store"})
        with self.server.changed:
            while True:
                state = {"version": self.server.site.version, "faults": self.server.faults}
                self.wfile.write(f"data: {json.dumps(state)}\n\n".encode())
                self.server.changed.wait(timeout=20)

    def log_message(self, format: str, *args: object) -> None:
        pass


def listen(folder: Path, port: int | None) -> Server:
    port = port or usual_port(folder)
    try:
        return Server(port)
    except OSError as error:
        raise Refusal(
            f"Cannot use port {port} ({error.strerror}). If this course is already being served, open "
            f"http://127.0.0.1:{port}/. Otherwise stop the program that holds the port, or pass --port "
            f"{port + 1}. Browsers keep progress per port, so earlier answers will not show on another."
        ) from None


def rebuild(builder: Builder, server: Server) -> None:
    started = time.perf_counter()
    try:
        server.publish(builder.build(), "")
        say(f"Built in {time.perf_counter() - started:.2f} s")
    except (Refusal, OSError) as refusal:
        say(str(refusal))
        server.publish(server.site, str(refusal))


def preview(folder: Path, port: int | None, open_browser: bool) -> None:
    options = Options(drafts=True, notes=True, answers=True, preview=True)
    with listen(folder, port) as server, Builder(folder, options) as builder, suppress(KeyboardInterrupt):
        lesson_paths(folder)
        rebuild(builder, server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        announced = False
        # The first, empty round shows that the watcher is running, so no save after the address is missed.
        for changes in watchfiles.watch(folder, step=10, rust_timeout=200, yield_on_timeout=True):
            if changes:
                rebuild(builder, server)
            if not announced:
                address = f"http://127.0.0.1:{server.server_port}/"
                click.echo(f"Serving {server.site.summary or 'its faults'} at {address} (Ctrl+C stops)")
                if open_browser:
                    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
                announced = True
