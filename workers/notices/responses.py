"""Reads the status line and headers of a receiver's final HTTP response."""

import io
from http.client import HTTPException, HTTPResponse
from typing import Any

MAX_HEADER_BYTES = 64 * 1024
"""The limit on the status lines and headers of the interim responses and the final one together."""


class HeadersTooLarge(HTTPException):
    pass


class FinalResponse(HTTPResponse):
    """Skips every interim (1xx) response. `http.client` skips only 100, and does so without limit."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fp = _LimitedReader(self.fp.detach())

    def begin(self) -> None:
        super().begin()
        while self.status < 200:
            # `begin` reads another response only while there are no headers.
            self.headers = None  # type: ignore[assignment]
            super().begin()


class _LimitedReader(io.BufferedReader):
    _bytes_left = MAX_HEADER_BYTES

    def readline(self, size: int | None = -1, /) -> bytes:
        most = self._bytes_left + 1
        line = super().readline(most if size is None or size < 0 else min(size, most))
        self._bytes_left -= len(line)
        if self._bytes_left < 0:
            raise HeadersTooLarge
        return line
