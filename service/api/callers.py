"""Tells callers apart before their requests are read, so that each can be given a fair turn."""

import re
from functools import lru_cache
from ipaddress import ip_address, ip_network
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache

PROBE_HEADER = "X-Kifu-Probe"
"""Marks the server's request to itself, which must not wait behind other callers from the same address."""

_TOKENS_REMEMBERED = 50_000
# Some proxies write the client's port too: 192.0.2.1:4711, or [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


class CallerKeys:
    """A caller is a player if their token has been valid here before, and otherwise an address. It grants nothing."""

    def __init__(self, proxies: int, probe_secret: str | None = None) -> None:
        self._proxies = proxies
        self._probe_secret = probe_secret
        self._players: LRUCache[int, str] = LRUCache(_TOKENS_REMEMBERED)

    def key_of(self, environ: WSGIEnvironment) -> str:
        if (header := environ.get("HTTP_AUTHORIZATION")) and (player := self._players.get(hash(header))):
            return player
        if self._probe_secret and environ.get("HTTP_X_KIFU_PROBE") == self._probe_secret:
            return PROBE_HEADER
        return self.address_of(environ)

    def address_of(self, environ: WSGIEnvironment) -> str:
        """Returns where a request came from. It trusts `X-Forwarded-For` for as many proxies as the operator has."""
        forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",") if self._proxies else []
        reported = forwarded[-self._proxies].strip() if len(forwarded) >= self._proxies > 0 else ""
        return _network_of(reported or environ.get("REMOTE_ADDR", ""))

    def remember(self, environ: WSGIEnvironment, player: str) -> None:
        """Notes that this request's token is valid, so that later requests with it queue as the player's."""
        if (key := hash(environ["HTTP_AUTHORIZATION"])) not in self._players:
            self._players[key] = player


@lru_cache(1024)
def _network_of(given: str) -> str:
    """Returns an IPv4 address, or the /64 of an IPv6 one, since one customer gets the whole of that."""
    try:
        address = ip_address(found[1] or found[2] if (found := _WITH_PORT.fullmatch(given)) else given)
    except ValueError:
        return "unknown"
    if address.version == 4 or address.ipv4_mapped:
        return str(getattr(address, "ipv4_mapped", address))
    return str(ip_network((int(address), 64), strict=False))
