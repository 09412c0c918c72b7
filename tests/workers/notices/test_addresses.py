"""The checks of webhook addresses. Nothing here is looked up or connected to."""

from ipaddress import ip_address

import pytest

from domain.refusals import Malformed
from workers.notices.addresses import checked_url, is_public

PRIVATE_V4 = """0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.0.1 172.16.0.1 172.31.255.255
192.0.0.100 192.0.2.1 192.88.99.1 192.168.0.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 239.1.1.1 240.0.0.1
255.255.255.255""".split()  # noqa: SIM905
PRIVATE_V6 = """:: ::1 ::7f00:1 ::ffff:0:a00:1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2002:7f00:1:: 2002:b00:1::
3fff::1 5f00::1 fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1""".split()  # noqa: SIM905


@pytest.mark.parametrize("address", PRIVATE_V4)
def test_a_private_ipv4_address_is_private_however_it_is_wrapped(address):
    assert not any(is_public(ip_address(prefix + address)) for prefix in ("", "::ffff:", "64:ff9b::"))


@pytest.mark.parametrize("address", PRIVATE_V6)
def test_local_tunnelled_and_multicast_ipv6_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"])
def test_other_addresses_are_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "[::1]", "[::ffff:127.0.0.1]", "LocalHost.", "a.localhost"],
)
def test_a_url_that_is_plainly_private_is_refused_unless_any_address_is_allowed(host):
    with pytest.raises(Malformed, match="public address"):
        checked_url(f"http://{host}/", "public")
    assert checked_url(f"http://{host}/", "any") == f"http://{host.lower()}/"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" HTTPS://Bot.Example:8443/Hook?a=B#part\r\n", "https://bot.example:8443/Hook?a=B"),
        ("https://straße.example/ход", "https://xn--strae-oqa.example/%D1%85%D0%BE%D0%B4"),
    ],
)
def test_a_url_is_stored_as_it_will_be_requested(typed, stored):
    assert checked_url(typed, "public") == stored
