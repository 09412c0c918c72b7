import socket

import pytest

from benchmarks.rig.ports import free_port


def test_a_chosen_port_is_free_for_a_server_and_cannot_be_claimed_again():
    address = "127.0.0.1", free_port()
    socket.create_server(address).close()
    with socket.socket(type=socket.SOCK_DGRAM) as claim, pytest.raises(OSError, match="in use"):
        claim.bind(address)
