"""Showing a site on this machine."""

import functools
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ...errors import CourtyardError

# Windows takes these from its registry, which is often wrong, and a browser then refuses the file.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class _Files(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows a new build
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for many files at once

    def __init__(self, folder: Path, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), functools.partial(_Files, directory=str(folder)))
        except OSError as error:
            raise CourtyardError(
                f"Can't serve on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"


def serve(folder: Path, port: int) -> None:
    with Server(folder, port) as server:
        print(f"Open {server.url} in a browser. Ctrl-C stops the server.", flush=True)
        server.serve_forever()
