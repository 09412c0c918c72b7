"""Raw HTTP requests and sockets, for benchmarks that need thousands of connections."""

import resource
import socket

# Linux's, which Python 3.11 does not name. Without it, each closed connection would keep its port for a minute.
_IP_BIND_ADDRESS_NO_PORT = 24


def allow_all_open_files() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def request(path: str, token: str = "", *, stream: bool = False, body: str = "") -> str:
    """Returns the text of a GET, or of a POST if there is a body."""
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: kifu"]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += ["Accept: text/event-stream"] if stream else []
    lines += ["Content-Type: application/json", f"Content-Length: {len(body.encode())}"] if body else []
    return "\r\n".join([*lines, "", body])


def unconnected(address: int, *, reads: bool) -> socket.socket:
    """Returns a non-blocking socket at 127.0.0.`address`. One that is never read has the smallest buffer."""
    made = socket.socket()
    made.setblocking(False)
    made.setsockopt(socket.IPPROTO_IP, _IP_BIND_ADDRESS_NO_PORT, 1)
    if not reads:
        made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    made.bind((f"127.0.0.{address}", 0))
    return made
