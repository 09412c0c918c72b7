"""Chooses ports for servers that are yet to start, so that nothing else takes one in the meantime."""

import os
import random
import socket
from collections import deque
from contextlib import suppress

# Below the ports that the system itself hands out.
_PORTS = range(20_000, 32_000)
_CLAIMS_KEPT = 100

_claims: deque[int] = deque()


def free_port() -> int:
    """Returns a free TCP port. It holds the UDP port of that number, which tells other processes to choose another."""
    for port in random.SystemRandom().sample(_PORTS, 1000):
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as claim:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            _claims.append(claim.detach())
            if len(_claims) > _CLAIMS_KEPT:
                os.close(_claims.popleft())
            return port
    raise RuntimeError("No port is free.")
