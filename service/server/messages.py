"""HTTP requests as they are collected, and the heads of responses."""

import time
from collections.abc import Iterable
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus

import msgspec

from service.api.middleware import ON_EVERY_RESPONSE
from service.api.problems import MEDIA_TYPE, Problem

LARGEST_HEAD = 32 * 1024
LARGEST_BODY = 64 * 1024


class Request:
    __slots__ = ("begun", "body", "headers", "keep_alive", "method", "target", "version")

    def __init__(self) -> None:
        self.method = self.version = ""
        self.target = b""
        self.headers: list[tuple[bytes, bytes]] = []
        """Names are in lower case."""
        self.body = bytearray()
        self.keep_alive = self.begun = False

    @property
    def head_size(self) -> int:
        return len(self.target) + sum([len(name) + len(value) for name, value in self.headers])

    def header(self, wanted: bytes) -> bytes:
        for name, value in self.headers:
            if name == wanted:
                return value
        return b""

    def head_without(self, dropped: bytes) -> bytes:
        first = b"%b %b HTTP/%b\r\n" % (self.method.encode(), self.target, self.version.encode())
        return first + b"".join(b"%b: %b\r\n" % header for header in self.headers if header[0] != dropped) + b"\r\n"


def response_head(status: str, headers: Iterable[tuple[str, str]], *, keep_alive: bool) -> bytes:
    """Encodes a status line and headers. werkzeug has already refused any header with a line break in it."""
    lines = "".join([f"{name}: {value}\r\n" for name, value in headers])
    closing = "" if keep_alive else "Connection: close\r\n"
    return f"HTTP/1.1 {status}\r\nDate: {_date(int(time.time()))}\r\n{lines}{closing}\r\n".encode("latin-1")


def refusal(status: int, code: str, detail: str) -> bytes:
    """A whole response to a request that never reaches the application."""
    title = HTTPStatus(status).phrase
    body = msgspec.json.encode(Problem(status, code, title, detail))
    headers = [("Content-Type", MEDIA_TYPE), ("Content-Length", str(len(body))), *ON_EVERY_RESPONSE]
    return response_head(f"{status} {title}", headers, keep_alive=False) + body


@lru_cache(1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
