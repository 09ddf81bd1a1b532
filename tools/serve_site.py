"""Serve a folder of static files, to this computer only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, ClassVar

_POLLING = 0.1  # seconds that a server may take to notice that it is to stop


class Handler(SimpleHTTPRequestHandler):
    """What `python3 -m http.server` does, without a line for each request."""

    # Windows takes these types from its registry, where they may be wrong.
    extensions_map: ClassVar = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """A browser asks for many files at once, and may leave before an answer is complete."""

    request_queue_size = 128
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextmanager
def serving(folder: Path, port: int = 0, handler: type[Handler] = Handler) -> Iterator[str]:
    """Serve in the background, and give the address. Port 0 is any free one."""
    with Server(("127.0.0.1", port), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=[_POLLING], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
