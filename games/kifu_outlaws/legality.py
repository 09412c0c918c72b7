"""Lists and checks the legal actions of Outlaws. Nothing here reads what the acting seat may not know."""

from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from kifu_outlaws.actions import (
    USER,
    Ability,
    Arrange,
    Arrest,
    Call,
    Defence,
    Feint,
    Free,
    Intercede,
    Look,
    Lure,
    Movement,
    OutlawsAction,
    Photograph,
    Rearrange,
    Restock,
    Rob,
    Saloon,
    Scout,
    Shoot,
    Submit,
    Swap,
    TokenAction,
)
from kifu_outlaws.pieces import CHARACTERS, COLUMNS, LOOT, Character, Characters, Columns, Token, other
from kifu_outlaws.reach import REACH, covered, in_reach
from kifu_outlaws.state import Outlaws, Side

PAIRS = tuple(combinations(COLUMNS, 2))
ARREST_SUSPECTS: Characters = ("hitman", "bandit")
PHOTOGRAPH_SUSPECTS = tuple(character for character in CHARACTERS if character != "governor")
CALLS: dict[Character, tuple[Token, ...]] = {
    **dict.fromkeys(CHARACTERS, ("ballot",)),
    "governor": ("election",),
    "hitman": ("ballot", "bullet"),
    "sheriff": ("ballot", "handcuff"),
}


class Violation(Struct, frozen=True):
    """A broken rule: its code, and a sentence for the player."""

    code: str
    detail: str


_GOVERNOR_IN_SALOON = Violation("governor_in_saloon", "The Governor may never be in the saloon.")


def legal(state: Outlaws, seat: int) -> Iterator[OutlawsAction]:
    side = state.sides[seat]
    if state.phase == "arranging":
        yield Arrange(side.street, side.saloon)
    elif state.phase == "defending":
        yield from (defence for defence in (Submit(), Intercede()) if not _check_defence(side, seat, defence))
    else:
        yield from movements(side)
        yield from token_actions(state, seat)
        yield from abilities(state, seat)


def movements(side: Side) -> Iterator[Movement]:
    for columns in PAIRS:
        if _held_in_jail(side, columns):
            continue
        yield Swap(columns)
        if not _face_up_in_feint(side, columns):
            yield Feint(columns)
        for street, (_, went_in) in visits(side, columns).items():
            if not _barred_from_saloon(went_in):
                yield Saloon(columns, street)


def token_actions(state: Outlaws, seat: int) -> Iterator[TokenAction]:
    for column, character in enumerate(state.sides[seat].street):
        candidates: list[TokenAction] = [Look(column), *[Call(column, token) for token in CALLS[character]]]
        yield from [action for action in candidates if not _check_token_action(state, seat, action)]


def abilities(state: Outlaws, seat: int) -> Iterator[Ability]:
    street = state.sides[seat].street
    for character in REACH:
        if character in street:
            candidates = _uses(character, in_reach(street, seat, character))
            yield from [action for action in candidates if not _check_ability(state, seat, action)]


def visits(side: Side, columns: Columns) -> dict[Characters, tuple[Character, Character]]:
    """Maps each way to fill two columns by a saloon visit to who comes out and who goes in."""
    one, another = side.street[columns[0]], side.street[columns[1]]
    ways: dict[Characters, tuple[Character, Character]] = {}
    for came_out in side.saloon:
        ways[came_out, another] = ways[another, came_out] = came_out, one
        ways[came_out, one] = ways[one, came_out] = came_out, another
    return ways


def violation(state: Outlaws, seat: int, action: OutlawsAction) -> Violation | None:
    """Returns the first rule that a waiting seat's action breaks, or `None` if it is legal."""
    side = state.sides[seat]
    if state.phase == "arranging":
        if isinstance(action, Arrange):
            return _check_layout(action)
        return Violation("wrong_phase", "Arrange your characters first.")
    if state.phase == "defending":
        if isinstance(action, Defence):
            return _check_defence(side, seat, action)
        return Violation("wrong_phase", "Your Bandit is under arrest: submit or intercede.")
    if isinstance(action, Movement):
        return _check_movement(side, action)
    if isinstance(action, TokenAction):
        return _check_token_action(state, seat, action)
    if isinstance(action, Ability):
        return _check_ability(state, seat, action)
    if isinstance(action, Arrange):
        return Violation("wrong_phase", "Arranging is over: move your characters with swap or saloon.")
    return Violation("wrong_phase", "There is no arrest to answer.")


def _uses(character: Character, columns: list[int]) -> list[Ability]:
    match character:
        case "hitman":
            return [Shoot()]
        case "sheriff":
            return [Arrest(column, suspect) for column in columns for suspect in ARREST_SUSPECTS]
        case "indian":
            return [Scout(column) for column in columns]
        case "storekeep":
            rounds = [way for a, b, c in combinations(columns, 3) for way in ((a, b, c), (a, c, b))]
            return [*map(Rearrange, [*combinations(columns, 2), *rounds]), *map(Restock, columns)]
        case "dancer":
            return [Lure(column) for column in columns]
        case "reporter":
            return [Photograph(column, suspect) for column in columns for suspect in PHOTOGRAPH_SUSPECTS]
        case "bandit":
            return [Rob(suspect) for suspect in LOOT]
        case _:
            return [Free()]


def _check_layout(action: Arrange) -> Violation | None:
    if missing := [character.title() for character in CHARACTERS if character not in action.street + action.saloon]:
        return Violation("invalid_layout", f"Name each of your ten characters once. Missing: {', '.join(missing)}.")
    return _barred_from_saloon(*action.saloon)


def _check_defence(side: Side, seat: int, action: Defence) -> Violation | None:
    if isinstance(action, Intercede) and not covered(side.street, seat, "bandit"):
        return Violation("not_covered", "Your Reverend does not cover your Bandit, so you can only submit.")
    return None


def _check_movement(side: Side, action: Movement) -> Violation | None:
    match action:
        case Swap(columns=columns):
            return _held_in_jail(side, columns)
        case Feint(columns=columns):
            return _held_in_jail(side, columns) or _face_up_in_feint(side, columns)
        case Saloon(columns=columns, street=street):
            if visit := visits(side, columns).get(street):
                return _barred_from_saloon(visit[1]) or _held_in_jail(side, columns)
            return Violation("invalid_layout", "Name one character from your saloon and one from those two columns.")


def _check_token_action(state: Outlaws, seat: int, action: TokenAction) -> Violation | None:
    side, columns = state.sides[seat], (action.column,)
    if (broken := _held_in_jail(side, columns) or _empty(state, columns)) or isinstance(action, Look):
        return broken
    caller = side.street[action.column]
    if action.token not in CALLS[caller]:
        return Violation("wrong_caller", f"Your {caller.title()} may only call {' or '.join(CALLS[caller])}.")
    if action.token == "election" and side.ballots <= state.sides[other(seat)].ballots:
        return Violation("needs_more_ballots", "You need more ballots than your opponent to call the election.")
    return None


def _check_ability(state: Outlaws, seat: int, action: Ability) -> Violation | None:
    side, theirs, user = state.sides[seat], state.sides[other(seat)], USER[type(action)]
    if user not in side.street:
        return Violation("not_on_street", f"Your {user.title()} is in the saloon.")
    match action:
        case Photograph(column=column, suspect=suspect):
            return (
                _photographed_already(theirs, column)
                or _out_of_reach(side, seat, user, (column,))
                or _wrong_suspect(suspect, PHOTOGRAPH_SUSPECTS, "The Reporter may name anyone but the Governor.")
                or _lacking(side.cameras, "camera")
            )
        case Rearrange(columns=columns):
            return _out_of_reach(side, seat, user, columns) or _empty(state, columns)
        case Restock(column=column):
            return _out_of_reach(side, seat, user, (column,)) or _empty(state, (column,)) or _stock_empty(state)
        case Arrest(column=column, suspect=suspect):
            return (
                _held_in_jail(theirs, (column,))
                or _out_of_reach(side, seat, user, (column,))
                or _wrong_suspect(suspect, ARREST_SUSPECTS, "The Sheriff may only name the Hitman or the Bandit.")
                or _lacking(side.handcuffs, "handcuff")
            )
        case Scout(column=column) | Lure(column=column):
            return _out_of_reach(side, seat, user, (column,))
        case Rob(suspect=suspect):
            return _held_in_jail(side, (side.street.index(user),)) or _wrong_suspect(
                suspect, tuple(LOOT), "The Bandit may only name the Hitman or the Sheriff."
            )
        case Shoot():
            return _lacking(side.bullets, "bullet")
        case Free():
            if side.bandit_jailed:
                return _out_of_reach(side, seat, user, (side.street.index("bandit"),))
            return Violation("nobody_to_free", "Your Bandit is not in jail.")


def _barred_from_saloon(*entering: Character) -> Violation | None:
    return _GOVERNOR_IN_SALOON if "governor" in entering else None


def _held_in_jail(side: Side, columns: Columns) -> Violation | None:
    if side.bandit_jailed and (column := side.street.index("bandit")) in columns:
        return Violation("bandit_jailed", f"The Bandit in column {column} is in jail.")
    return None


def _face_up_in_feint(side: Side, columns: Columns) -> Violation | None:
    for column in columns:
        if side.face_up(side.street[column]):
            return Violation("face_up", f"Your character in column {column} is face up, so a feint would fool nobody.")
    return None


def _photographed_already(side: Side, column: int) -> Violation | None:
    if side.street[column] in side.under_camera:
        return Violation("face_up", f"The character in column {column} is already under a camera.")
    return None


def _out_of_reach(side: Side, seat: int, user: Character, columns: Columns) -> Violation | None:
    reached = in_reach(side.street, seat, user)
    for column in columns:
        if column not in reached:
            return Violation("out_of_reach", f"Your {user.title()} does not reach column {column}.")
    return None


def _empty(state: Outlaws, columns: Columns) -> Violation | None:
    for column in columns:
        if not state.line[column]:
            return Violation("no_token_there", f"There is no token in column {column}.")
    return None


def _stock_empty(state: Outlaws) -> Violation | None:
    return None if state.stock else Violation("stock_empty", "The stock is empty.")


def _wrong_suspect(suspect: Character, suspects: Characters, detail: str) -> Violation | None:
    return None if suspect in suspects else Violation("wrong_suspect", detail)


def _lacking(held: int, thing: str) -> Violation | None:
    return None if held else Violation(f"no_{thing}", f"You have no {thing}.")
