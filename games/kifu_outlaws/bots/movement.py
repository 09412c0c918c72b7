"""Builds the swaps, feints and saloon visits that put a simulated seat's characters where they are needed."""

from kifu_outlaws.actions import Feint, Movement, OutlawsAction, Saloon, Swap
from kifu_outlaws.bots.simulator import SimulatedSide
from kifu_outlaws.pieces import COLUMNS, Character, Characters
from kifu_outlaws.reach import RIGHT

LEAST_NEEDED_FIRST: Characters = ("reverend", "dancer", "reporter", "mayor", "indian", "bandit", "storekeep")
BESIDE = [tuple(near for near in (column - 1, column + 1) if near in COLUMNS) for column in COLUMNS]


def jailed_at(side: SimulatedSide, column: int) -> bool:
    return side.bandit_jailed and side.street[column] == "bandit"


def reaches(side: SimulatedSide, character: Character, column: int, unaided: int) -> bool:
    """Returns whether a character reaches a column. The character must be one whom the Mayor can help."""
    street = side.street
    if character not in street:
        return False
    own = street.index(character)
    beyond = abs(own - column) - unaided
    return beyond <= 0 or (beyond == 1 and "mayor" in street and street.index("mayor") + RIGHT[side.seat] == own)


def bring(side: SimulatedSide, character: Character, column: int) -> Movement | None:
    """Returns the move that brings a character to another column, or `None` if it or the one there is in jail."""
    street = side.street
    if side.bandit_jailed and "bandit" in (character, street[column]):
        return None
    if character in street:
        return Swap(_pair(street.index(character), column))
    spare = spare_column(side, column)
    return _visit(column, character, spare, street[spare if street[column] in LEAST_NEEDED_FIRST[:3] else column])


def bring_beside(side: SimulatedSide, character: Character, column: int) -> Movement | None:
    """Returns the move that puts a character next to a column, in place of the less needed neighbour."""
    street = side.street
    for spare in LEAST_NEEDED_FIRST:
        for near in BESIDE[column]:
            if street[near] == spare != character and not jailed_at(side, near):
                return bring(side, character, near)
    return None


def act_from(
    side: SimulatedSide, character: Character, column: int, action: OutlawsAction, may_move: bool
) -> OutlawsAction | None:
    """Returns the action if the character stands in the column, and otherwise the move there if `may_move`."""
    if side.street[column] == character:
        return None if jailed_at(side, column) else action
    return bring(side, character, column) if may_move else None


def send_to_saloon(side: SimulatedSide, character: Character) -> Saloon:
    """Returns the visit that exchanges a character for the more useful of the two in the saloon."""
    column = side.street.index(character)
    spare = spare_column(side, column)
    stand_in = max(side.saloon, key=("hitman", *LEAST_NEEDED_FIRST, "sheriff").index)
    return _visit(column, stand_in, spare, side.street[spare])


def swap_or_feint(side: SimulatedSide, column: int, decoy: int, really: bool) -> Swap | Feint:
    """Returns a swap, or a feint if `really` is false and a feint is legal."""
    if really or side.face_up(side.street[column]) or side.face_up(side.street[decoy]):
        return Swap(_pair(column, decoy))
    return Feint(_pair(column, decoy))


def spare_column(side: SimulatedSide, other_than: int) -> int:
    """Returns the column of the least needed character that is free to move."""
    street = side.street
    columns = (street.index(who) for who in LEAST_NEEDED_FIRST if who in street)
    return next(column for column in columns if column != other_than and not jailed_at(side, column))


def _visit(a: int, at_a: Character, b: int, at_b: Character) -> Saloon:
    return Saloon((a, b), (at_a, at_b)) if a < b else Saloon((b, a), (at_b, at_a))


def _pair(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)
