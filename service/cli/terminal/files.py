"""Reads JSON files, gzipped or not and in any Unicode encoding, and finds the receipts in them."""

import gzip
import io
import json
import math
import zlib
from collections.abc import Callable, Mapping

import click

from domain.audit.json_values import fields_of, shown
from domain.nesting import DEEPEST, too_deep
from service.cli.terminal.text import harmless

LARGEST_MB = 64
LARGEST_BYTES = LARGEST_MB * 2**20
_TOURNAMENT_FACTOR = 4
_FORMAT_WITHIN = 100
_QUICK_TO_PARSE = 2**20
_GZIP_MAGIC = b"\x1f\x8b"


class Unusable(click.ClickException):
    """A file cannot be used. The command prints one line and exits with 2, as distinct from 1 for a failed check."""

    exit_code = 2

    def __init__(self, path: str, why: object) -> None:
        super().__init__(harmless(f"{title_of(path)}: {why}"))


def title_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_json(path: str) -> object:
    try:
        with click.open_file(path, "rb") as file:
            saved = read_bounded(file.read)
    except OSError as error:
        raise Unusable(path, f"This cannot be read: {error.strerror}.") from None
    return parse_json(path, saved)


def largest_for(start: bytes) -> int:
    """Returns the most bytes that a file may have, given how it starts. A tournament's holds many records."""
    return LARGEST_BYTES * (_TOURNAMENT_FACTOR if b'"kifu-tournament/' in start[:_FORMAT_WITHIN] else 1)


def read_bounded(read: Callable[[int], bytes]) -> bytes:
    """Reads one byte past the most that is allowed, so that `parse_json` refuses a larger file."""
    saved = read(LARGEST_BYTES + 1)
    return saved + read(largest_for(saved) - LARGEST_BYTES) if len(saved) > LARGEST_BYTES else saved


def parse_json(path: str, saved: bytes) -> object:
    """Parses what `read_bounded` read from `path`."""
    packed = saved.startswith(_GZIP_MAGIC) and len(saved) <= LARGEST_BYTES
    saved = _unpacked(path, saved) if packed else saved
    if len(saved) > (largest := largest_for(saved)):
        size = f"larger than {largest // 2**20} MB{' once unpacked' if packed else ''}"
        raise Unusable(path, f"This is {size}, which no record is. Split an export that is so large into parts.")
    if not saved:
        raise Unusable(path, "This is empty. If it is a download, that failed.")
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
    saved = read_json(path)
    if receipts := receipts_in(saved):
        return receipts
    if any("format" in item and "entries" in item for item in _items(saved)):
        raise Unusable(path, "This is a game's record, and holds no receipt. Give it as FILE, without --receipt.")
    raise Unusable(path, "This holds no receipt. Give a receipt, a view, or the whole answer to a join or a move.")


def receipts_in(saved: object) -> list[object]:
    """Finds the receipts in a bare one, a view, the answer to a join or a move, a client's file, or a list of those."""
    places: list[object] = []
    for item in _items(saved):
        several = item.get("receipts")
        one = [item, item.get("joined"), item.get("receipt"), fields_of(item.get("view")).get("receipt")]
        places += several if isinstance(several, list) else one
    return [place for place in places if "signature" in fields_of(place)]


def _items(saved: object) -> list[Mapping[str, object]]:
    return [fields_of(item) for item in (saved if isinstance(saved, list) else [saved])]


def _unpacked(path: str, packed: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            return read_bounded(file.read)
    except (OSError, EOFError, zlib.error):
        raise Unusable(path, "This gzip file is damaged or cut short. Download it again.") from None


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
