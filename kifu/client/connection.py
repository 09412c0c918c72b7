"""Sends requests to one server, and sends them again where that is safe."""

import logging
import random
import re
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import nullcontext, suppress
from datetime import datetime
from typing import Any

import httpx
import msgspec

from domain.canonical import SECOND, stamp
from kifu.client.answers import Problem
from kifu.client.errors import ClientError, NoAnswer, Refused

log = logging.getLogger("kifu.client")

LONG_POLL_SECONDS = 30
_TIMEOUT_SECONDS = 60
_CONNECT_SECONDS = 10
_REQUESTS_AT_ONCE = 8
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 2.0
_QUIET_SECONDS, _WARN_EVERY_SECONDS = 1, 60
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout)

# Its own generator, so that a retry does not disturb a program that has seeded `random`.
_jitter = random.Random()


class _TryFailed(Exception):
    """One try failed in a way that may pass. `refusal` is Kifu's own answer, if it gave one."""

    def __init__(self, why: str, *, in_doubt: bool, retry_after: float = 0, refusal: Refused | None = None) -> None:
        super().__init__(why)
        self.in_doubt, self.retry_after, self.refusal = in_doubt, retry_after, refusal


class Connection:
    def __init__(self, url: str, token: str | None, patience: float, transport: httpx.BaseTransport | None) -> None:
        self.url, self.patience = _server_url(url), patience
        self.token = None if token is None else _bare_token(token)
        self._http = httpx.Client(
            headers={"User-Agent": "kifu-python"}, transport=transport, limits=httpx.Limits(max_connections=None)
        )
        self._slots = threading.Semaphore(_REQUESTS_AT_ONCE)
        self._closed = threading.Event()
        self._last_warning = ("", 0.0)

    def close(self) -> None:
        self._closed.set()
        self._http.close()

    def get(self, path: str, **query: object) -> Any:
        return self.send("GET", path, query=query, repeatable=True)

    def items(self, path: str, **query: object) -> Iterator[Any]:
        """Yields each item of a list. A page is fetched when it is reached, and only the first one is waited for."""
        while True:
            page = self.get(path, **query)
            yield from page["items"]
            if page["next"] is None:
                return
            query |= {"cursor": page["next"], "wait": None}

    def send(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        repeatable: bool,
        query: Mapping[str, object] | None = None,
        retry_key: str | None = None,
        done_if: Collection[str] = (),
        shape: Any = Any,
    ) -> Any:
        """Returns the answer's JSON. Fields and parameters that are None are left out, and every try is the same bytes.

        A request that is not `repeatable` is sent again only if it surely had no effect. `done_if` are the codes with
        which the server refuses a repeat of a request that it has carried out.
        """
        request = self._request(method, path, body, query or {}, retry_key)
        began, pause, in_doubt = None, _FIRST_PAUSE, False
        while not self._closed.is_set():
            try:
                return self._try(request, shape)
            except Refused as refusal:
                if in_doubt and refusal.code in done_if:
                    return None
                raise
            except _TryFailed as failure:
                in_doubt |= failure.in_doubt
                began = began or time.monotonic()
                wait, spent = max(pause, failure.retry_after), time.monotonic() - began
                if (in_doubt and not repeatable) or spent + wait > self.patience:
                    raise _last_error(failure, may_have_acted=in_doubt and method != "GET") from None
                if spent + wait >= _QUIET_SECONDS:
                    self._warn(str(failure))
            self._closed.wait(wait * _jitter.uniform(1, 1.2))
            pause = min(2 * pause, _LONGEST_PAUSE)
        raise ClientError("This client has been closed.")

    def _request(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None,
        query: Mapping[str, object],
        retry_key: str | None,
    ) -> httpx.Request:
        headers = {
            "Authorization": self.token and f"Bearer {self.token}",
            "Idempotency-Key": retry_key,
            "Content-Type": None if body is None else "application/json",
        }
        wait = query.get("wait")
        seconds = _TIMEOUT_SECONDS + (wait if isinstance(wait, int | float) else 0)
        return self._http.build_request(
            method,
            f"{self.url}/v1{path}",
            params=_given(query),
            headers=_given(headers),
            content=None if body is None else msgspec.json.encode(_given(body)),
            timeout=httpx.Timeout(seconds, connect=_CONNECT_SECONDS),
        )

    def _try(self, request: httpx.Request, shape: Any) -> Any:
        try:
            with nullcontext() if "wait" in request.url.params else self._slots:
                answer = self._http.send(request)
        except httpx.RequestError as error:
            why = f"No answer from {self.url}: {str(error).rstrip('.') or type(error).__name__}."
            raise _TryFailed(why, in_doubt=not isinstance(error, _NEVER_SENT)) from None
        if answer.status_code in (httpx.codes.ACCEPTED, httpx.codes.NO_CONTENT):
            return None
        if answer.is_success and _media_type(answer) == "application/json":
            try:
                return msgspec.json.decode(answer.content, type=shape)
            except msgspec.DecodeError:
                raise _TryFailed(f"The answer from {self.url} was cut short.", in_doubt=True) from None
        raise self._failure(answer)

    def _failure(self, answer: httpx.Response) -> Exception:
        status, refusal = answer.status_code, _refusal_in(answer)
        may_pass = answer.is_server_error or status in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.REQUEST_TIMEOUT)
        if may_pass and not (refusal and refusal.code == "table_damaged"):
            asked = answer.headers.get("Retry-After", "")
            why = str(refusal) if refusal else f"No answer from {self.url}: status {status}."
            retry_after = int(asked) if re.fullmatch("[0-9]{1,9}", asked) else 0
            return _TryFailed(why, in_doubt=answer.is_server_error, retry_after=retry_after, refusal=refusal)
        if answer.has_redirect_location:
            # A redirect is not followed, because the token would go with it or be lost.
            return ClientError(
                f"{self.url} redirects to {answer.headers['Location']!r}. Give the server's own address."
            )
        return refusal or ClientError(f"{self.url} is no Kifu server: {answer.url.path} gave status {status}.")

    def _warn(self, why: str) -> None:
        """Logs a failure once a minute, however many requests meet it."""
        last, at = self._last_warning
        if why != last or time.monotonic() - at > _WARN_EVERY_SECONDS:
            self._last_warning = why, time.monotonic()
            log.warning("%s Trying again.", why)


def segment(named: str | Mapping[str, Any]) -> str:
    """Returns an id, or that of an answer, for use in a path. One such as `..` would address something else."""
    typed = named["id"] if isinstance(named, Mapping) else named
    if not isinstance(typed, str) or not re.fullmatch(r"[\w-]+", typed.strip(), re.ASCII):
        raise ValueError(f"{typed!r} is no id.")
    return typed.strip().lower()


def time_text(moment: datetime | str | None) -> str | None:
    """Formats a time for the API. A `datetime` with no zone is local time, as elsewhere in Python."""
    if isinstance(moment, datetime):
        return stamp(round(moment.timestamp() * SECOND))
    return moment


def _last_error(failure: _TryFailed, *, may_have_acted: bool) -> ClientError:
    """Returns the error for a request that is given up. A 429 does not show that an earlier try had no effect."""
    if failure.refusal and (failure.in_doubt or not may_have_acted):
        return failure.refusal
    return NoAnswer(f"{failure} The request may have been carried out." if may_have_acted else str(failure))


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _media_type(answer: httpx.Response) -> str:
    return str(answer.headers.get("Content-Type", "")).partition(";")[0].strip().lower()


def _refusal_in(answer: httpx.Response) -> Refused | None:
    if _media_type(answer) == "application/problem+json":
        with suppress(msgspec.DecodeError):
            return Refused(msgspec.json.decode(answer.content, type=Problem))
    return None


def _server_url(typed: str) -> str:
    """Returns the address without `/v1`, in one spelling, since keys are pinned by it."""
    try:
        url = httpx.URL(typed.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query or (url.port or 0) > 65535:
        raise ClientError("A server's address is like https://kifu.example.org or http://127.0.0.1:8000.")
    return str(url.copy_with(fragment=None)).rstrip("/").removesuffix("/v1")


def _bare_token(typed: str) -> str:
    token = typed.lstrip("\ufeff").strip()
    # The HTTP library's own refusal would print the token.
    if not re.fullmatch("[!-~]+", token):
        raise ClientError("The token is empty, or has a space or a character that no token has. Give the token alone.")
    return token
