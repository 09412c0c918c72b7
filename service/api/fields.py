"""Fields that several requests share."""

import unicodedata
from datetime import datetime
from typing import Any

from marshmallow import ValidationError, fields, validate

from domain.canonical import millis
from domain.games import GAMES
from kifu.forms import Name, Whole

LARGEST_NUMBER = 2**31 - 1
LONGEST_WAIT = 120
PASSWORD_LENGTH = validate.Length(8, 256)

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Zero-width joiners are allowed, because Persian, the scripts of India and emoji need them.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> None:
    if unprintable := [c for c in text if unicodedata.category(c) in _UNPRINTABLE and c not in _JOINERS]:
        raise ValidationError(f"Must be printable, and U+{ord(unprintable[0]):04X} is not.")


class FreeText(fields.String):
    """Text that a player writes for others to read, in any script, on one line or several."""

    def __init__(self, longest: int, **settings: Any) -> None:
        super().__init__(validate=validate.Length(1, longest), **settings)

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, *args, **kwargs).replace("\r\n", "\n").strip()
        if controls := [c for c in text if unicodedata.category(c) == "Cc" and c not in "\n\t"]:
            raise ValidationError(f"Must not hold the control character U+{ord(controls[0]):04X}.")
        return text


class InstalledGame(fields.String):
    """The id of an installed game. The registry is read for each request, and for each description of the API."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(metadata={"enum": lambda: list(GAMES)}, **settings)

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> str:
        return str(Name(GAMES).deserialize(value))


class Moment(fields.Field[int]):
    """An RFC 3339 time, which is read as milliseconds since 1970."""

    def __init__(self, description: str, **settings: Any) -> None:
        super().__init__(metadata={**described(description), "type": "string", "format": "date-time"}, **settings)

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> int:
        typed = value.strip().upper() if isinstance(value, str) else ""
        try:
            zone = datetime.fromisoformat(typed).tzinfo
        except ValueError:
            raise ValidationError("Must be a time, as in 2027-01-05T10:00:00Z.") from None
        if zone is None:
            raise ValidationError("Must say its time zone, as in 2027-01-05T10:00:00Z or 2027-01-05T11:00:00+01:00.")
        return millis(typed)


def described(description: str) -> dict[str, str]:
    return {"description": description}


def retry_key(created: str) -> dict[str, str]:
    """Describes the `Idempotency-Key` header, for an endpoint that creates the named kind of thing."""
    return {"Idempotency-Key": f"ASCII text of your own. A retry with the same one gives the same {created}."}


def number(description: str, lowest: int = 0, highest: int = LARGEST_NUMBER, **settings: Any) -> Whole:
    """Returns a field for a whole number in a body."""
    return Whole(validate=validate.Range(lowest, highest), metadata=described(description), **settings)


def query_number(description: str, lowest: int = 0, highest: int = LARGEST_NUMBER, **settings: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(lowest, highest), metadata=described(description), **settings)


def wait(until: str) -> fields.Float:
    return fields.Float(
        load_default=0, validate=validate.Range(0, LONGEST_WAIT), metadata=described(f"Seconds to wait {until}.")
    )
