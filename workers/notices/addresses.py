"""Checks which URLs and addresses a webhook or a push subscription may use."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from domain.refusals import Malformed

Address = IPv4Address | IPv6Address
Reach = Literal["public", "any"]

LONGEST_URL = 2000

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Some releases of Python report part of each of these as `is_global`.
_NOT_PUBLIC = [
    ip_network("168.63.129.16/32"),  # Azure's agent, inside each of its machines
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # protocol assignments, Teredo among them
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
]
_NAME = re.compile(r"(?=.{1,254}\Z)([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _NOT_PUBLIC)


def checked_url(typed: str, reach: Reach, field: str = "url") -> str:
    """Validates and normalises a URL. A host name is not resolved here: its addresses are checked at each send."""

    def bad(why: str) -> Malformed:
        return Malformed({field: [why]})

    typed = typed.strip()
    if not typed.lower().startswith(("http://", "https://")):
        raise bad("Must begin with https:// or http://.")
    if not typed.isprintable() or " " in typed or "\\" in typed:
        raise bad("Must not hold a space, a backslash or a control character.")
    try:
        url = parse_url(typed)._replace(fragment=None)
    except LocationParseError:
        raise bad("Must have a valid host, and a port from 1 to 65535 if any.") from None
    host = (url.host or "").strip("[]")
    literal = _literal(host)
    if url.port == 0 or not (literal or _NAME.fullmatch(host)):
        raise bad("Must have a valid host, and a port from 1 to 65535 if any.")
    if url.auth is not None:
        raise bad("Must not hold a user name or password. The signature shows who is calling.")
    if len(url.url) > LONGEST_URL:
        raise bad(f"Must be {LONGEST_URL} characters at most, once percent-encoded.")
    if reach == "public" and (not is_public(literal) if literal else host.rstrip(".").split(".")[-1] == "localhost"):
        raise bad("Must be a public address. The operator can allow others with KIFU_WEBHOOK_ADDRESSES=any.")
    return url.url


def _literal(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    # Resolvers also take 127.1, 0x7f000001 and the like.
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))
    return None
