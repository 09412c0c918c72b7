"""Sends one POST to an untrusted server: to a checked address, within a time limit, without reading the body."""

import socket
import ssl
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPException
from ipaddress import ip_address
from typing import NamedTuple

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry, Url, parse_url

from workers.notices.addresses import Address, Reach, is_public
from workers.notices.attempts import Attempt, Attempts, Outcome
from workers.notices.responses import MAX_HEADER_BYTES, FinalResponse, HeadersTooLarge

_TIME_LIMIT_SECONDS = 15.0
_ADDRESSES_TRIED = 3


class _Post(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes
    gone: Container[int]


def look_up(host: str) -> list[Address]:
    return [ip_address(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@dataclass
class HttpSender:
    reach: Reach
    seconds: float = _TIME_LIMIT_SECONDS
    look_up: Callable[[str], Sequence[Address]] = look_up
    attempts: Attempts = field(default_factory=Attempts)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    def post(self, url: str, headers: Mapping[str, str], body: bytes, gone: Container[int] = (410,)) -> Outcome | None:
        """Sends a request. `gone` has the statuses that end the address. Returns None if this process is stopping."""
        request = _Post(url, headers, body, gone)
        return self.attempts.run(lambda attempt: self._try(attempt, request), self.seconds, self._too_slow())

    def _try(self, attempt: Attempt, request: _Post) -> Outcome:
        try:
            return self._request(attempt, parse_url(request.url), request)
        except TimeoutError:
            return self._too_slow()
        except ssl.SSLCertVerificationError:
            return Outcome("Its TLS certificate is not valid for this host.")
        except HeadersTooLarge:
            return Outcome(f"Its answer had over {MAX_HEADER_BYTES // 1024} KiB of headers.")
        except (OSError, HTTPError, HTTPException, ValueError):
            return Outcome("The connection failed, or the answer was not HTTP.")

    def _request(self, attempt: Attempt, url: Url, request: _Post) -> Outcome:
        addresses = self._allowed(url)
        if not addresses:
            # A private host gets the same message as an unknown one, so that nobody can discover private names.
            return Outcome(f"Its host has no {'public ' if self.reach == 'public' else ''}address.")
        with closing(self._connected(url, addresses)) as connection:
            connection.timeout = self.seconds
            attempt.uses(connection.sock)
            sent = {"Host": url.netloc or "", "Content-Type": "application/json", "User-Agent": "Kifu"}
            connection.request(
                "POST", url.request_uri, request.body, {**sent, **request.headers}, preload_content=False
            )
            with closing(connection.getresponse()) as response:
                if 200 <= response.status < 300:
                    return Outcome(None)
                wait = _seconds(response.headers.get("Retry-After", "0"))
                return Outcome(
                    f"It answered {response.status}.", gone=response.status in request.gone, retry_after=wait
                )

    def _allowed(self, url: Url) -> list[Address]:
        try:
            found = self.look_up(_host(url))
        except socket.gaierror:
            return []
        allowed = [address for address in found if self.reach == "any" or is_public(address)]
        # One of each family comes first, since a whole family can be out of reach.
        firsts = [next((address for address in allowed if address.version == version), None) for version in (4, 6)]
        return sorted(allowed, key=lambda address: address not in firsts)[:_ADDRESSES_TRIED]

    def _connected(self, url: Url, addresses: Sequence[Address]) -> HTTPConnection:
        """Connects to the first address that accepts. urllib3 is not given the name, which could resolve anew."""
        seconds = self.seconds / len(addresses)
        for address in addresses[:-1]:
            with suppress(OSError, HTTPError):
                return self._connect(url, str(address), seconds)
        return self._connect(url, str(addresses[-1]), seconds)

    def _connect(self, url: Url, address: str, seconds: float) -> HTTPConnection:
        connection = (
            HTTPSConnection(address, url.port or 443, timeout=seconds, server_hostname=_host(url), ssl_context=self.tls)
            if url.scheme == "https"
            else HTTPConnection(address, url.port or 80, timeout=seconds)
        )
        connection.response_class = FinalResponse
        connection.connect()
        return connection

    def _too_slow(self) -> Outcome:
        return Outcome(f"It did not answer within {self.seconds:g} seconds.")


def _host(url: Url) -> str:
    return (url.host or "").strip("[]")


def _seconds(retry_after: str) -> float:
    try:
        return Retry().parse_retry_after(retry_after)
    except (InvalidHeader, ValueError, OverflowError):
        return 0
