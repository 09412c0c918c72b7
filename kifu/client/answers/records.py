"""A table's entries, and its whole record."""

from typing import Any, Literal, NotRequired, Required, TypedDict

from kifu.client.answers.games import Action
from kifu.client.answers.proofs import Receipt, Signed
from kifu.client.answers.tables import By, Result, Verdict, Visibility

# An item of a feed or a record. Which of the optional fields it has depends on its `type`.
Entry = TypedDict(
    "Entry",
    {
        "type": Required[str],
        "n": Required[int],
        "at": Required[str],
        "hash": Required[str],
        "text": str,
        "facts": list[dict[str, Any]],
        "table": str,
        "game": str,
        "rules": int,
        "options": dict[str, Any],
        "clock": dict[str, Any],
        "seats": list[Any],
        "creator": str,
        "visibility": Visibility,
        "rated": bool,
        "commitment": str,
        "key": str,
        "tournament": str | None,
        "rematch": bool,
        "seat": int,
        "player": str,
        "seed": str,
        "signed": Signed | None,
        "decision": int,
        "action": Action,
        "by": By,
        "bot": str | None,
        "plan": dict[str, Any] | None,
        "step": int | None,
        "from": str,
        "to": Any,
        "until": str,
        "result": Result,
        "reason": Literal["creator", "expired"],
    },
    total=False,
)


class SignedRuling(TypedDict):
    n: int
    at: str
    verdict: Verdict
    result: Result | None
    hash: str
    signature: str


class Record(TypedDict):
    format: str
    table: str
    server_seed: str
    names: list[str]
    entries: list[Entry]
    seal: Receipt
    rulings: NotRequired[list[SignedRuling]]
