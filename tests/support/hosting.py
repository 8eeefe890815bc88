"""A plain file server on this machine, like a static host: no isolation headers and no rewriting."""

import gzip
import threading
import time
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from urllib.parse import quote, unquote, urlsplit

TYPES = MimeTypes().types_map[True]
CHUNK = 32_768


@lru_cache(maxsize=1000)
def gzipped(file, modified):
    return gzip.compress(file.read_bytes(), compresslevel=6)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server
        if host.gone:  # also for a connection that was kept alive
            self.close_connection = True
            return None
        path = unquote(urlsplit(self.path).path)
        path += "index.html" if path.endswith("/") else ""
        files = [folder / path[len(at) :] for at, folder in host.sites.items() if path.startswith(at)]
        file = next((file for file in files if file.is_file()), None)

        def fate():
            return next((fate for word, fate in list(host.fates.items()) if word in path), None)

        host.requests.append(path)
        if file is None:
            host.missing.append(path)
        while fate() == "hold":
            time.sleep(0.02)
        if file is None or fate() == "refuse":
            return self.send_error(503 if file else 404)
        if fate() == "page":
            file = file.parent.parent / "index.html"
        data = gzipped(file, file.stat().st_mtime_ns) if host.compress else file.read_bytes()
        time.sleep(host.link[1] if host.link else 0)
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(file.suffix, "application/octet-stream"))
        self.send_header("Cache-Control", "max-age=600")
        if host.compress:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.close_connection = fate() == "cut"
        with suppress(ConnectionError):
            for start in range(0, len(data) // 2 if self.close_connection else len(data), CHUNK):
                chunk = data[start : start + CHUNK]
                host.wait_for_turn(len(chunk))
                host.sent.append((time.time(), len(chunk)))
                self.wfile.write(chunk)
        return None

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.sites = {}
        # From a word in a path to "refuse", "cut" (half the file), "page" (the home page in its place)
        # or "hold" (until the entry is removed). The first entry that fits counts. Holding a script that the
        # opening slide asks for can keep the page from ever finishing its load.
        self.fates = {}
        self.compress = self.gone = False
        self.requests, self.missing = [], []
        # When each piece of a reply was sent, and its size.
        self.sent = []
        # Bytes a second, shared by all requests, and seconds added to each.
        self.link = None
        self.busy_until, self.turn = 0, threading.Lock()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, folder, at="/courses/one/"):
        self.sites[at] = folder
        return self.origin + quote(at)

    def wait_for_turn(self, size):
        if link := self.link:
            with self.turn:
                self.busy_until = until = max(self.busy_until, time.monotonic() - 0.005) + size / link[0]
            time.sleep(max(0, until - time.monotonic()))

    def handle_error(self, *_):
        pass  # a browser that closes in the middle of a request

    def close(self):
        self.gone = True
        self.fates.clear()
        self.shutdown()
        self.server_close()
