"""Binds an address to listen on, or says in one line why it cannot."""

import errno
import socket

from service.settings import CannotStart

# How much of a response the kernel holds unsent, so that a reader who has stopped is soon noticed.
_UNSENT_BYTES = 64 * 1024


def bound_socket(host: str, port: int, flag: str) -> socket.socket:
    """Returns a socket that is bound and not yet listening, so that connections are refused until it is served."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = socket.socket(family)
        try:
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            bound.bind(address)
        except OSError:
            bound.close()
            raise
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is already in use on {host}. Choose another with {flag}.") from None
        raise CannotStart(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    return bound


def listen(bound: socket.socket, backlog: int) -> None:
    try:
        bound.listen(backlog)
    except OSError as error:
        # Another process bound the same port while this one was starting.
        raise CannotStart(f"Cannot listen on port {bound.getsockname()[1]}: {error.strerror}.") from None
