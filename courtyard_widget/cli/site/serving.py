"""Showing a site on this machine."""

import functools
import socketserver
import sys
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

from ...errors import CourtyardError

# Windows takes these from its registry, which is often wrong, and a browser then refuses the file.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class _Files(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows a new build
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(socketserver.ThreadingTCPServer):
    """Serves a folder. `HTTPServer` would first look up this machine's name, slowly on a Mac."""

    daemon_threads = True
    request_queue_size = 128  # a page asks for many files at once

    def __init__(self, folder: Path, port: int) -> None:
        # Elsewhere this frees a port that was just closed. On Windows it shares one that is busy.
        self.allow_reuse_address = sys.platform != "win32"
        try:
            super().__init__(("127.0.0.1", port), functools.partial(_Files, directory=str(folder)))
        except OSError as error:
            raise CourtyardError(
                f"Can't serve on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A page that is left drops its downloads, which is no error.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
