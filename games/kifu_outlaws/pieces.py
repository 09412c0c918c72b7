"""The characters, tokens and columns of Outlaws. Each list of names is in standard order."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta

SEATS = 2
WIDTH = 8
COLUMNS = range(WIDTH)

Character = Literal[
    "governor", "hitman", "sheriff", "indian", "storekeep", "dancer", "reporter", "bandit", "reverend", "mayor"
]
Characters = tuple[Character, ...]
CHARACTERS: Characters = get_args(Character)

Token = Literal["ballot", "bogus", "bullet", "handcuff", "election"]
Tokens = tuple[Token, ...]
TOKENS: Tokens = get_args(Token)

Column = Annotated[int, Meta(ge=0, le=WIDTH - 1)]
Columns = tuple[Column, ...]
Pair = Annotated[Columns, Meta(min_length=2, max_length=2)]


def _tokens(counts: dict[Token, int]) -> Tokens:
    return tuple(token for token, count in counts.items() for _ in range(count))


FIRST_TOKENS = _tokens({"ballot": 6, "bogus": 4, "bullet": 1, "handcuff": 1, "election": 1})
RESTART_TOKENS = _tokens({"bogus": 2, "bullet": 3, "handcuff": 3})

LOOT: dict[Character, Token] = {"hitman": "bullet", "sheriff": "handcuff"}


def other(seat: int) -> int:
    return 1 - seat


def in_order(characters: Iterable[Character]) -> Characters:
    return tuple(sorted(characters, key=CHARACTERS.index))
