"""The one move that puts a character where it is needed."""

from kifu_outlaws.bots.duel import Gang
from kifu_outlaws.language import Feint, Movement, OutlawsAction, Saloon, Swap
from kifu_outlaws.pieces import COLUMNS, Character, Characters
from kifu_outlaws.reach import RIGHT

MOST_SPARE_FIRST: Characters = ("reverend", "dancer", "reporter", "mayor", "indian", "bandit", "storekeep")
BESIDE = [tuple(near for near in (column - 1, column + 1) if near in COLUMNS) for column in COLUMNS]


def jailed_at(gang: Gang, column: int) -> bool:
    return gang.bandit_jailed and gang.street[column] == "bandit"


def reaches(gang: Gang, character: Character, column: int, unaided: int) -> bool:
    """For a character whom the Mayor can help."""
    street = gang.street
    if character not in street:
        return False
    own = street.index(character)
    beyond = abs(own - column) - unaided
    return beyond <= 0 or (beyond == 1 and "mayor" in street and street.index("mayor") + RIGHT[gang.seat] == own)


def bring(gang: Gang, character: Character, column: int) -> Movement | None:
    """For a character that is not in the column yet. There is no move if it, or the one there, is in jail."""
    street = gang.street
    if gang.bandit_jailed and "bandit" in (character, street[column]):
        return None
    if character in street:
        return Swap(_pair(street.index(character), column))
    spare = spare_column(gang, column)
    return _visit(column, character, spare, street[spare if street[column] in MOST_SPARE_FIRST[:3] else column])


def bring_beside(gang: Gang, character: Character, column: int) -> Movement | None:
    """In place of whichever neighbour of the column is missed least."""
    street = gang.street
    for spare in MOST_SPARE_FIRST:
        for near in BESIDE[column]:
            if street[near] == spare != character and not jailed_at(gang, near):
                return bring(gang, character, near)
    return None


def act_from(
    gang: Gang, character: Character, column: int, action: OutlawsAction, may_move: bool
) -> OutlawsAction | None:
    """The action if the character stands in the column, and otherwise the move there."""
    if gang.street[column] == character:
        return None if jailed_at(gang, column) else action
    return bring(gang, character, column) if may_move else None


def retire(gang: Gang, character: Character) -> Saloon:
    """Into the saloon, in exchange for the more useful of the two there."""
    column = gang.street.index(character)
    spare = spare_column(gang, column)
    stand_in = max(gang.saloon, key=("hitman", *MOST_SPARE_FIRST, "sheriff").index)
    return _visit(column, stand_in, spare, gang.street[spare])


def slip_away(gang: Gang, column: int, decoy: int, really: bool) -> Swap | Feint:
    """A swap, or a feint if `really` is false and one is allowed."""
    if really or gang.face_up(gang.street[column]) or gang.face_up(gang.street[decoy]):
        return Swap(_pair(column, decoy))
    return Feint(_pair(column, decoy))


def spare_column(gang: Gang, other_than: int) -> int:
    street = gang.street
    columns = (street.index(who) for who in MOST_SPARE_FIRST if who in street)
    return next(column for column in columns if column != other_than and not jailed_at(gang, column))


def _visit(a: int, at_a: Character, b: int, at_b: Character) -> Saloon:
    return Saloon((a, b), (at_a, at_b)) if a < b else Saloon((b, a), (at_b, at_a))


def _pair(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)
