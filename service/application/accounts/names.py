"""Normalises and compares names. Two that differ only in case, width, spacing or Unicode form are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import get_args

import precis_i18n

from domain.table.entries import Level
from projections.views.table import ERASED_NAME
from service.application.accounts.confusables import skeleton

LONGEST_NAME = 40
NAME_RULE = f"Must be 1 to {LONGEST_NAME} characters, in any script, and all of them visible."

_ROLES = (
    *(ERASED_NAME, "You", "Me", "Open seat", "Open to anyone", "Nobody", "Spectator"),
    *("Operator", "An operator", "The operator", "Kifu", "Server", "The server", "A bot"),
)
_SEATS = ("Seat", *(f"{level} bot" for level in get_args(Level)))
"""These are reserved both alone and when followed by a number."""

# Invisible characters that RFC 8266 allows: joiners and variation selectors, and symbols that are drawn as a space.
_INVISIBLE = str.maketrans(
    dict.fromkeys("\u200c\u200d\ufe0e\ufe0f", "") | dict.fromkeys("\u2800\ufffc\U0001d159\U00016fe4", " ")
)

# RFC 8266. It refuses control and invisible characters, which could make two names look alike.
_NICKNAME = precis_i18n.get_profile("NicknameCasePreserved")


def display_name(typed: str) -> str:
    """Returns a name as it is stored and displayed: composed, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", typed).split())


def name_key(name: str) -> str | None:
    """Returns the key by which names are compared, or None if the name is invalid."""
    if len(display_name(name)) > LONGEST_NAME:
        return None
    try:
        # Variation selectors only choose how an emoji is drawn, and the RFC would refuse them.
        plain = _NICKNAME.enforce(display_name(name).replace("\ufe0f", "").replace("\ufe0e", ""))
    except UnicodeEncodeError:
        return None
    return unicodedata.normalize("NFKC", plain.casefold())


def is_blank(name: str) -> bool:
    """Whether a name has only spaces, invisible characters and combining marks."""
    return all(unicodedata.category(character)[0] in "MZ" for character in name.translate(_INVISIBLE))


def skeletons(name: str) -> set[str]:
    """Returns a name's skeletons, as written and in lower case. Names that share one look alike.

    One is not enough, since "I" looks like "l" and is the capital of "i": it would make "Mia" the same as "Mla".
    """
    return {_skeleton(_skeleton(name).casefold()), _skeleton(_skeleton(name_key(name) or name).casefold())}


def is_reserved(name: str) -> bool:
    """Whether a name looks like one that Kifu itself shows for a seat or a role."""
    return any(map(_reserved().fullmatch, skeletons(name)))


def _skeleton(text: str) -> str:
    return " ".join(skeleton(text.translate(_INVISIBLE)).split())


@cache
def _reserved() -> re.Pattern[str]:
    def any_of(names: Iterable[str]) -> str:
        return "|".join(re.escape(form) for name in names for form in skeletons(name))

    # In a skeleton, 1 and 0 have become l and o.
    return re.compile(rf"{any_of(_ROLES)}|(?:{any_of(_SEATS)})(?: ?[\dlo]+)?")
