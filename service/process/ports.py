"""Checking an address before listening on it."""

import errno
import socket

from service.settings import CannotStart


def free_address(host: str, port: int, flag: str) -> tuple[str, int]:
    """granian binds with SO_REUSEPORT, and so would silently share a port with another Kifu."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[:2]  # type: ignore[no-any-return]
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is already in use on {host}. Choose another with {flag}.") from None
        raise CannotStart(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
