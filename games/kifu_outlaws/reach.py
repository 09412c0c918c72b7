"""Computes which columns a character's ability reaches, with the Mayor's help or without it."""

from kifu_outlaws.pieces import WIDTH, Character, Characters

RIGHT = (1, -1)
"""For each seat, the step in columns to its own right."""

REACH: dict[Character, int] = {
    "hitman": 0,
    "sheriff": 0,
    "indian": 0,
    "storekeep": 1,
    "dancer": 1,
    "reporter": 0,
    "bandit": 0,
    "reverend": 1,
}
GUARD_REACH = 1
UNAIDED_BY_MAYOR = ("hitman", "dancer", "bandit")


def in_reach(street: Characters, seat: int, character: Character) -> list[int]:
    """Returns the columns on which a character who is on the street can use its ability, low to high."""
    own = street.index(character)
    reach = REACH[character] + _mayor_bonus(street, seat, character)
    columns = range(max(0, own - reach), min(WIDTH, own + reach + 1))
    match character:
        case "dancer":
            return [column for column in columns if column != own]
        case "reverend":
            return [column for column in columns if (own - column) * RIGHT[seat] > 0]
        case _:
            return list(columns)


def covered(street: Characters, seat: int, character: Character) -> bool:
    """Returns whether the Reverend covers a character who is on the street."""
    return "reverend" in street and street.index(character) in in_reach(street, seat, "reverend")


def escorted(street: Characters, seat: int) -> bool:
    """Returns whether the Sheriff stands near enough to guard the Governor."""
    if "sheriff" not in street:
        return False
    distance = abs(street.index("sheriff") - street.index("governor"))
    return distance <= GUARD_REACH + _mayor_bonus(street, seat, "sheriff")


def _mayor_bonus(street: Characters, seat: int, character: Character) -> int:
    left = street.index(character) - RIGHT[seat]
    return int(0 <= left < WIDTH and street[left] == "mayor" and character not in UNAIDED_BY_MAYOR)
