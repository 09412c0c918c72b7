"""Downloads the record of a table or a tournament, and its server's keys, given any of its addresses."""

import json
import os
import re
import urllib.error
import urllib.request
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from urllib.parse import quote, urlsplit

from msgspec import Struct

from domain.audit.json_values import fields_of, shown
from service.cli.terminal.files import Unusable, largest_for, parse_json, read_bounded

_TIMEOUT_SECONDS = 60
_MOST_KEY_PAGES = 100
_LONGEST_PROBLEM = 2**16
_RECORD_URL = re.compile(
    r"(?P<base>https?://[^?#]+?)(?:/v1|/?(?:index\.html)?(?:\?[^#]*)?#)/(?P<kind>table|tournament)s/"
    r"(?P<id>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[/?#].*)?",
    re.IGNORECASE,
)
_NOT_THE_RECORD = "Nothing was checked, so this says nothing about the game."


class ServerKeys(Struct, frozen=True):
    """The public keys that a server lists, and the address that gave them, after any redirect."""

    url: str
    keys: tuple[str, ...]


def is_url(typed: str) -> bool:
    return typed.strip().lower().startswith(("http://", "https://"))


class RecordAddress:
    """A table or a tournament on a server, from its address in the API or in the web client."""

    def __init__(self, typed: str) -> None:
        self._typed = typed.strip()
        parts = _RECORD_URL.fullmatch(self._typed)
        if parts is None:
            forms = "/v1/tables/ID, /#/tables/ID, /v1/tournaments/ID or /#/tournaments/ID"
            raise Unusable(self._typed, f"This is not the address of a table or a tournament, which has {forms} in it.")
        self._api, self._id = f"{parts['base']}/v1", parts["id"].lower()
        self._kind = parts["kind"].lower()

    def record(self) -> object:
        _, record = self._get(f"/{self._kind}s/{self._id}/record", may_be_private=True)
        if (sent := fields_of(record).get(self._kind)) != self._id:
            what = f"the record of another {self._kind}, {shown(sent)}" if sent else "something that is no record"
            raise Unusable(self._typed, f"The server sent {what}. {_NOT_THE_RECORD}")
        return record

    def keys(self) -> ServerKeys:
        keys, query = list[str](), ""
        for _ in range(_MOST_KEY_PAGES):
            url, page = self._get(f"/keys{query}")
            items, cursor = map(fields_of(page).get, ("items", "next"))
            if not isinstance(items, list):
                break
            keys += [key for item in items if isinstance(key := fields_of(item).get("key"), str)]
            if not isinstance(cursor, str):
                return ServerKeys(url.partition("?")[0], tuple(keys))
            query = f"?cursor={quote(cursor, errors='replace')}"
        raise Unusable(self._typed, f"{self._api}/keys is no list of keys. Name the server's key with --key.")

    def _get(self, path: str, *, may_be_private: bool = False, token: str = "") -> tuple[str, object]:
        """Returns the address that answered, and its JSON. The token is sent only after a refusal without it."""
        url = self._api + path
        try:
            request = urllib.request.Request(url, headers={"Accept": "application/json", "User-Agent": "kifu"})
            if token:
                request.add_unredirected_header("Authorization", f"Bearer {token}")
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as answer:
                body = read_bounded(answer.read)
                if answer.length and len(body) <= largest_for(body):
                    raise HTTPException("the answer was cut short")
                return answer.url, parse_json(f"The answer from {url}", body)
        except urllib.error.HTTPError as refusal:
            with refusal:
                why = _problem(refusal)
            if may_be_private and refusal.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                if refusal.url != url:
                    why += f" It came from a redirect, which KIFU_TOKEN never follows: try {refusal.url}."
                elif not token and (token := self._token()):
                    return self._get(path, may_be_private=True, token=token)
                elif not token:
                    why += f" If the {self._kind} is private, put the token of one of its players in KIFU_TOKEN."
        except (OSError, HTTPException, ValueError) as error:
            why = f"{getattr(error, 'reason', error)}."
        raise Unusable(self._typed, f"The download of /v1{path} failed: {why} {_NOT_THE_RECORD}")

    def _token(self) -> str:
        token = os.environ.get("KIFU_TOKEN", "").strip()
        # The library's own refusal would print the token.
        if not re.fullmatch("[!-~]*", token):
            raise Unusable(self._typed, "KIFU_TOKEN has a character that no token has. Give it the token alone.")
        return token


def is_encrypted(url: str) -> bool:
    return urlsplit(url).scheme == "https"


def _problem(refusal: urllib.error.HTTPError) -> str:
    """Returns the status, with the server's own sentence if it gave one."""
    with suppress(OSError, HTTPException, ValueError, RecursionError):
        if detail := fields_of(json.loads(refusal.read(_LONGEST_PROBLEM))).get("detail"):
            return f"status {refusal.code}, {shown(detail)}"
    return f"status {refusal.code}."
