import socket

import pytest

from benchmarks.rig.link import Link


@pytest.fixture
def ends():
    """A link, and the two ends of a connection through it."""
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        Link(listener.getsockname()[1]) as link,
        socket.create_connection(("127.0.0.1", link.port), 30) as client,
        listener.accept()[0] as server,
    ):
        yield link, client, server


@pytest.mark.parametrize(("reset", "afterwards"), [(False, b"reply"), (True, b"")])
def test_a_cut_holds_one_direction_back_and_then_delivers_or_loses_it(ends, reset, afterwards):
    link, client, server = ends
    with link.cut("replies", reset=reset):
        server.sendall(b"reply")
        for _ in range(2):
            client.sendall(b"request")
            assert server.recv(9) == b"request"
    assert client.recv(9) == afterwards
