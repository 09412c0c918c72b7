"""JSON values as they stand in a record, before anything is assumed about them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from domain.canonical import jcs, millis, stamp

_SHOWN_AT_MOST = 400
# A year short of the last that can be written, so that any deadline can be.
_END_OF_TIME = millis("9999-01-01T00:00:00.000Z")


def exact(value: object) -> bytes:
    """The canonical form of what can be hashed. Other JSON, such as `1.0`, keeps a form of its own."""
    try:
        with suppress(UnicodeError):
            return jcs(value)
        return json.dumps(value, default=repr).encode()
    except RecursionError:
        return b"(nested too deeply)"


def shown(value: object) -> str:
    """A value as JSON, short enough for a report."""
    text = exact(value)[: 4 * _SHOWN_AT_MOST + 4].decode(errors="ignore")
    return text if len(text) <= _SHOWN_AT_MOST else text[:_SHOWN_AT_MOST] + "..."


def fields_of(value: object) -> Mapping[str, object]:
    return value if isinstance(value, dict) else {}


def bytes_of(value: object, length: int) -> bytes | None:
    """The bytes that `value` spells in lower-case hex, if it spells that many."""
    return bytes.fromhex(value) if isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{2 * length}}}", value) else None


def moment_of(value: object) -> int | None:
    """The moment that `value` names, if it is a time in its one written form."""
    if not isinstance(value, str):
        return None
    try:
        moment = millis(value)
    except (ValueError, TypeError):
        return None
    return moment if 0 <= moment < _END_OF_TIME and stamp(moment) == value else None
