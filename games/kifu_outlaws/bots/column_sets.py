"""The set of columns in which each of a seat's characters could stand, as far as the other seat can tell.

The sets are packed in one integer, a byte for each character and a bit for each column, because a rollout changes them
with nearly every action. A street that is fully known has one bit in each byte.
"""

from collections.abc import Iterable, Sequence

from kifu_outlaws.pieces import CHARACTERS, COLUMNS, WIDTH, Character

ColumnSets = int

_ANYWHERE = (1 << WIDTH) - 1
_BYTE = {character: WIDTH * place for place, character in enumerate(CHARACTERS)}
_COLUMN_0 = sum(1 << start for start in _BYTE.values())
_LISTED = [tuple(column for column in COLUMNS if bits >> column & 1) for bits in range(_ANYWHERE + 1)]
_ALL = _COLUMN_0 * _ANYWHERE
_SHOWN = {
    character: [(_ALL & ~(_COLUMN_0 << column | _ANYWHERE << start), 1 << start + column) for column in COLUMNS]
    for character, start in _BYTE.items()
}
"""For each character and column, the bits that showing it there leaves alone, and the bit that it sets."""


def anywhere(characters: Iterable[Character]) -> ColumnSets:
    return sum(_ANYWHERE << _BYTE[character] for character in characters)


def exactly(street: Sequence[Character]) -> ColumnSets:
    return sum(1 << _BYTE[character] + column for column, character in enumerate(street))


def columns_of(sets: ColumnSets, character: Character) -> tuple[int, ...]:
    """Returns the columns in which the character could stand. There are none if it is in the saloon."""
    return _LISTED[sets >> _BYTE[character] & _ANYWHERE]


def after_shown(sets: ColumnSets, character: Character, column: int) -> ColumnSets:
    others, sighting = _SHOWN[character][column]
    return sets & others | sighting


def after_swap(sets: ColumnSets, a: int, b: int) -> ColumnSets:
    differing = (sets >> a ^ sets >> b) & _COLUMN_0
    return sets ^ (differing << a | differing << b)


def after_swap_or_feint(sets: ColumnSets, a: int, b: int) -> ColumnSets:
    either = (sets >> a | sets >> b) & _COLUMN_0
    return sets | either << a | either << b


def after_visit(sets: ColumnSets, leaving: Character, entering: Character, a: int, b: int) -> ColumnSets:
    """Returns the sets after `entering` takes the place of `leaving`, who stood in column `a` or `b`."""
    places = sets >> _BYTE[leaving] & (1 << a | 1 << b)
    rest = sets & ~(_ANYWHERE << _BYTE[leaving])
    if places.bit_count() == 1:
        rest &= ~(_COLUMN_0 * places)
    return rest | places << _BYTE[entering]
