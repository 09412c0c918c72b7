"""One POST to a stranger's server: to an address that was judged first, within a time limit, with no body read."""

import socket
import ssl
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.client import HTTPException
from ipaddress import ip_address
from queue import Empty, SimpleQueue
from threading import Thread

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry, Url, parse_url

from workers.webhooks.addresses import Address, Reach, is_public
from workers.webhooks.responses import MAX_HEADER_BYTES, FinalResponse, HeadersTooLarge

TIME_LIMIT_SECONDS = 15.0
_ADDRESSES_TRIED = 3


@dataclass(frozen=True)
class Outcome:
    failure: str | None
    """For the webhook's owner. It never quotes the receiver or the URL."""
    gone: bool = False
    retry_after: float = 0


def look_up(host: str) -> list[Address]:
    return [ip_address(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@dataclass(eq=False)
class _Line:
    """What a request's own thread shares with the one that waits for it."""

    outcome: SimpleQueue[Outcome | None] = field(default_factory=SimpleQueue)
    sock: socket.socket | None = None
    is_cut: bool = False

    def cut(self) -> None:
        self.is_cut = True
        if self.sock:
            with suppress(OSError):
                # Not the TLS socket's own method, which would let the other thread write on in the clear.
                socket.socket.shutdown(self.sock, socket.SHUT_RDWR)


@dataclass
class HttpSender:
    reach: Reach
    seconds: float = TIME_LIMIT_SECONDS
    look_up: Callable[[str], Sequence[Address]] = look_up
    closed: bool = field(default=False, init=False)
    _lines: set[_Line] = field(default_factory=set, init=False)

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Outcome | None:
        """None if this process is stopping, which is no fault of the receiver's."""
        line = _Line()
        self._lines.add(line)
        try:
            if self.closed:
                return None
            # A socket's timeout starts anew with each byte, and a name's look-up has none. So the request has a thread.
            Thread(target=lambda: line.outcome.put(self._try(line, url, headers, body)), daemon=True).start()
            return line.outcome.get(timeout=self.seconds)
        except Empty:
            return self._too_slow()
        finally:
            line.cut()
            self._lines.remove(line)

    def close(self) -> None:
        self.closed = True
        for line in self._lines.copy():
            line.outcome.put(None)

    def _try(self, line: _Line, url: str, headers: Mapping[str, str], body: bytes) -> Outcome:
        try:
            return self._request(line, parse_url(url), headers, body)
        except TimeoutError:
            return self._too_slow()
        except ssl.SSLCertVerificationError:
            return Outcome("Its TLS certificate is not valid for this host.")
        except HeadersTooLarge:
            return Outcome(f"Its answer had over {MAX_HEADER_BYTES // 1024} KiB of headers.")
        except (OSError, HTTPError, HTTPException, ValueError):
            return Outcome("The connection failed, or the answer was not HTTP.")

    def _request(self, line: _Line, url: Url, headers: Mapping[str, str], body: bytes) -> Outcome:
        addresses = self._allowed(url)
        if not addresses:
            # The same words for a private name as for an unknown one, so that nobody can list the private names.
            return Outcome(f"Its host has no {'public ' if self.reach == 'public' else ''}address.")
        with closing(self._connected(url, addresses)) as connection:
            line.sock, connection.timeout = connection.sock, self.seconds
            if line.is_cut:
                raise TimeoutError
            sent = {"Host": url.netloc or "", "Content-Type": "application/json", "User-Agent": "Kifu", **headers}
            connection.request("POST", url.request_uri, body, sent, preload_content=False)
            with closing(connection.getresponse()) as answer:
                if 200 <= answer.status < 300:
                    return Outcome(None)
                wait = _seconds(answer.headers.get("Retry-After", "0"))
                return Outcome(f"It answered {answer.status}.", gone=answer.status == 410, retry_after=wait)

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
        """urllib3 is given the address and not the name, so there is no second look-up to answer differently."""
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
