"""The columns in which each of a seat's characters could stand, as far as the other seat can tell.

It is one integer, a byte a character and a bit a column, because a playout changes it with nearly every action.
A street that is known for sure is the same thing with one bit in each byte.
"""

from collections.abc import Iterable, Sequence

from kifu_outlaws.pieces import CHARACTERS, COLUMNS, WIDTH, Character

Suspicion = int

_ANYWHERE = (1 << WIDTH) - 1
_BYTE = {character: WIDTH * place for place, character in enumerate(CHARACTERS)}
_COLUMN_0 = sum(1 << start for start in _BYTE.values())
_LISTED = [tuple(column for column in COLUMNS if bits >> column & 1) for bits in range(_ANYWHERE + 1)]


def anywhere(characters: Iterable[Character]) -> Suspicion:
    return sum(_ANYWHERE << _BYTE[character] for character in characters)


def exactly(street: Sequence[Character]) -> Suspicion:
    return sum(1 << _BYTE[character] + column for column, character in enumerate(street))


def haunts(suspicion: Suspicion, character: Character) -> tuple[int, ...]:
    """Where the character could be: nowhere, if it is in the saloon."""
    return _LISTED[suspicion >> _BYTE[character] & _ANYWHERE]


def shown(suspicion: Suspicion, character: Character, column: int) -> Suspicion:
    start = _BYTE[character]
    return suspicion & ~(_COLUMN_0 << column | _ANYWHERE << start) | 1 << start + column


def swapped(suspicion: Suspicion, a: int, b: int) -> Suspicion:
    differing = (suspicion >> a ^ suspicion >> b) & _COLUMN_0
    return suspicion ^ (differing << a | differing << b)


def maybe_swapped(suspicion: Suspicion, a: int, b: int) -> Suspicion:
    either = (suspicion >> a | suspicion >> b) & _COLUMN_0
    return suspicion | either << a | either << b


def relieved(suspicion: Suspicion, leaving: Character, entering: Character, a: int, b: int) -> Suspicion:
    """One character takes the place of another, who stood at `a` or `b`."""
    places = suspicion >> _BYTE[leaving] & (1 << a | 1 << b)
    rest = suspicion & ~(_ANYWHERE << _BYTE[leaving])
    if places.bit_count() == 1:
        rest &= ~(_COLUMN_0 * places)
    return rest | places << _BYTE[entering]
