"""The canonical encodings of hashed values and of times."""

import json
import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import msgspec

# For ASCII keys and no floats, compact key-sorted JSON is RFC 8785 to the byte.
jcs = msgspec.json.Encoder(order="sorted").encode

SECOND = 1000
DAY = 86_400 * SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)

_NOT_ASCII = re.compile(rb"[\x80-\xff]+")


def ascii_json(value: object) -> bytes:
    """Encodes JSON with `\\u` escapes, so that a file survives being saved in any code page."""
    return _NOT_ASCII.sub(lambda text: json.dumps(text[0].decode())[1:-1].encode(), msgspec.json.encode(value))


# Cached, because every view of an entry formats the same few times.
@lru_cache(256)
def stamp(moment: int) -> str:
    """Formats milliseconds since 1970 as `2027-01-05T10:00:00.000Z`."""
    return (_EPOCH + moment * _MILLISECOND).isoformat(timespec="milliseconds")[:-6] + "Z"


def millis(stamped: str) -> int:
    return (datetime.fromisoformat(stamped) - _EPOCH) // _MILLISECOND
