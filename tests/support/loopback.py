"""A threaded keep-alive HTTP server on loopback, which the fake services share."""

import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self


class Request(NamedTuple):
    path: str
    #: Names in lower case.
    headers: dict[str, str]
    body: bytes


class Response(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str] = {}
    #: Seconds between one byte of the body and the next.
    drip: float = 0.0


class Loopback:
    """Serves `respond` inside a `with` block. The port is held from the start, and refuses until then."""

    def __init__(self) -> None:
        self.closing = threading.Event()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"

    def respond(self, request: Request) -> Response | None:
        """None drops the connection with no answer."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        self._server.server_activate()
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, service: Loopback) -> None:
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()
        self.service = service
        self.connections: set[socket.socket] = set()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Tests kill clients on purpose.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def do_POST(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, self.rfile.read(length))
        response = self.server.service.respond(request) if len(request.body) == length else None
        if response is None:
            self.close_connection = True
            return
        headers = {"Content-Type": "application/json", "Content-Length": len(response.body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in {**headers, **response.headers}.items())
        head = f"HTTP/1.1 {response.status} -\r\n{lines}\r\n".encode()
        if not response.drip:
            self.wfile.write(head + response.body)
            return
        self.wfile.write(head)
        for byte in response.body:
            self.wfile.write(bytes([byte]))
            self.server.service.closing.wait(response.drip)

    do_GET = do_POST

    def log_message(self, format: str, *args: Any) -> None:
        """Each service records its own requests."""
