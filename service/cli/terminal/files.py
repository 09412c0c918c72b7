"""Reads records and receipts from JSON files, in any Unicode encoding."""

import json
import math
from collections.abc import Collection, Sequence

import click
from msgspec import Struct

from domain.audit import Audited, NoRecord, audited
from domain.audit.json_values import fields_of, shown
from domain.nesting import DEEPEST, too_deep
from service.cli.terminal.text import harmless

LARGEST_MB = 64
_QUICK_TO_PARSE = 2**20
_LONGEST_NAME = 64


class Unusable(click.ClickException):
    """A file cannot be used. The command prints one line and exits with 2, as distinct from 1 for a failed check."""

    exit_code = 2

    def __init__(self, path: str, why: object) -> None:
        super().__init__(harmless(f"{title_of(path)}: {why}"))


class RecordFile(Struct, frozen=True):
    """A record's path and audit. `names` maps player ids to names that are escaped for printing."""

    path: str
    audited: Audited
    names: dict[str, str]


def title_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_json(path: str) -> object:
    try:
        with click.open_file(path, "rb") as file:
            saved: bytes = file.read(LARGEST_MB * 2**20 + 1)
    except OSError as error:
        raise Unusable(path, f"This cannot be read: {error.strerror}.") from None
    if len(saved) > LARGEST_MB * 2**20:
        raise Unusable(path, f"This is larger than {LARGEST_MB} MB, which no record is.")
    try:
        text = saved.decode(json.detect_encoding(saved))
        if len(text) > _QUICK_TO_PARSE and '"format"' not in text and '"receipts"' not in text:
            raise Unusable(path, "This is no game record, and too large for a receipt.")
        if too_deep(text):
            raise Unusable(path, f"This is nested more than {DEEPEST} deep, which no record is.")
        return json.loads(text, object_pairs_hook=_without_duplicate_keys, parse_float=_finite, parse_constant=_finite)
    except UnicodeError:
        raise Unusable(path, "This is not text in UTF-8 or UTF-16. Download it again, straight to a file.") from None
    except ValueError as error:
        raise Unusable(path, f"This is not JSON as Kifu writes it: {error}.") from None


def read_receipts(path: str) -> list[object]:
    """Reads the receipts from a bare receipt, a view, the response to a move, or the web client's download."""
    saved = fields_of(read_json(path))
    several = saved.get("receipts")
    one = [saved, saved.get("receipt"), fields_of(saved.get("view")).get("receipt")]
    places = several if isinstance(several, list) else one
    if receipts := [place for place in places if "signature" in fields_of(place)]:
        return receipts
    raise Unusable(path, "This holds no receipt. Give a receipt, or the whole answer to a move.")


def audit_record(path: str, record: object, receipts: Sequence[object] = (), keys: Collection[str] = ()) -> RecordFile:
    try:
        found = audited(record, receipts, keys)
    except NoRecord as why:
        raise Unusable(path, why) from None
    return RecordFile(path, found, _names(found, fields_of(record).get("names")))


def _names(found: Audited, by_seat: object) -> dict[str, str]:
    """Maps player ids to escaped names. A record's names are unsigned, and a player who left is named by their id."""
    if found.table is None:
        return {}
    joined = (getattr(entry, "player", None) for entry in found.entries)
    names = {player: player for player in (*found.table.members, *joined) if player}
    for seat, name in zip(found.table.seats, by_seat if isinstance(by_seat, list) else (), strict=False):
        if (player := seat.player or seat.kept_for) and isinstance(name, str) and name:
            names[player] = name
    return {player: harmless(name[:_LONGEST_NAME]) for player, name in names.items()}


def _without_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        # A dict keeps its keys in the order first seen, so the two orders first differ at a repeated key.
        twice = next(key for (key, _), first in zip(pairs, [*members, None], strict=False) if key != first)
        raise ValueError(f"the key {shown(twice)} appears twice in one object, so it could be read two ways")
    return members


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is no number")
    return value
