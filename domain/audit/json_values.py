"""Reads and formats the untrusted JSON values of a record."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from domain.canonical import jcs, millis, stamp

_MAX_CHARACTERS = 400
# A year before the last time that can be written, which leaves room to write any deadline.
_LATEST_TIME = millis("9999-01-01T00:00:00.000Z")


def exact(value: object) -> bytes:
    """Encodes a value canonically, for comparison. JSON that cannot be hashed, such as `1.0`, stays distinct."""
    try:
        with suppress(UnicodeError):
            return jcs(value)
        return json.dumps(value, default=repr).encode()
    except RecursionError:
        return b"(nested too deeply)"


def shown(value: object) -> str:
    """Formats a value as JSON, truncated to fit in a report."""
    text = exact(value)[: 4 * _MAX_CHARACTERS + 4].decode(errors="ignore")
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + "..."


def fields_of(value: object) -> Mapping[str, object]:
    return value if isinstance(value, dict) else {}


def bytes_of(value: object, length: int) -> bytes | None:
    """Decodes lower-case hex of exactly `length` bytes. Returns None for any other value."""
    return bytes.fromhex(value) if isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{2 * length}}}", value) else None


def moment_of(value: object) -> int | None:
    """Parses a time in its canonical form to milliseconds. Returns None for any other value."""
    if not isinstance(value, str):
        return None
    try:
        moment = millis(value)
    except (ValueError, TypeError):
        return None
    return moment if 0 <= moment < _LATEST_TIME and stamp(moment) == value else None
