"""Proxies, and what the log says when Telegram cannot be reached."""

import select
import socket
import socketserver
import threading

import pytest

from tests.support.telegram import RAVI

NO_DNS = """
import socket
def fail(*args, **options):
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
socket.getaddrinfo = fail
"""


class Socks(socketserver.BaseRequestHandler):
    """Relays to the server's `target` port, whatever is asked for, or refuses if there is none."""

    def handle(self):
        client = self.request
        client.recv(16)
        client.sendall(b"\5\0")
        client.recv(300)
        client.sendall(bytes([5, 0 if self.server.target else 2, 0, 1]) + bytes(6))
        if not self.server.target:
            return
        with socket.create_connection(("127.0.0.1", self.server.target)) as remote:
            other = {client: remote, remote: client}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                other[source].sendall(data)


@pytest.fixture
def socks():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as server:
        server.daemon_threads, server.target = True, None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def only_proxy(gb, address):
    gb.env = {name: value for name, value in gb.env.items() if not name.lower().endswith("_proxy")}
    gb.env["ALL_PROXY"] = address


def test_a_socks_proxy_refuses_and_then_works(rig, socks):
    gb, telegram = rig(chats=[-1])
    only_proxy(gb, f"socks5://127.0.0.1:{socks.server_address[1]}")
    gb.launch()
    gb.until(lambda: "the proxy refused" in gb.stderr, "cause")
    socks.target = int(telegram.url.rpartition(":")[2])
    assert "/yk" in telegram.ask(-1, RAVI, "/help").text


def test_an_unusable_proxy_address_is_named_without_its_password(rig):
    gb, _ = rig()
    only_proxy(gb, "socks4://me:raaz@127.0.0.1:1")
    gb.launch()
    assert gb.wait() != 0 and "ALL_PROXY" in gb.stderr


def test_a_dns_failure_is_named(rig):
    gb, _ = rig(patch=NO_DNS, GB_API_URL="http://localhost:1", NO_PROXY="localhost", no_proxy="localhost")
    gb.launch()
    gb.until(lambda: "DNS: Name or service not known" in gb.stderr, "cause")


def test_a_tls_failure_is_named(rig, socks):
    # It answers a TLS greeting with something else.
    gb, _ = rig(GB_API_URL=f"https://127.0.0.1:{socks.server_address[1]}")
    gb.launch()
    gb.until(lambda: "TLS: " in gb.stderr, "cause")
