"""What may be done in Outlaws. Nothing here reads what the acting seat may not know."""

from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from kifu_outlaws.language import (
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
WANTED: Characters = ("hitman", "bandit")
PHOTOGENIC = tuple(character for character in CHARACTERS if character != "governor")
CALLS: dict[Character, tuple[Token, ...]] = {
    **dict.fromkeys(CHARACTERS, ("ballot",)),
    "governor": ("election",),
    "hitman": ("ballot", "bullet"),
    "sheriff": ("ballot", "handcuff"),
}


class Objection(Struct, frozen=True):
    code: str
    detail: str


_GOVERNOR_STAYS_OUT = Objection("governor_in_saloon", "The Governor may never be in the saloon.")


def legal(game: Outlaws, seat: int) -> Iterator[OutlawsAction]:
    side = game.sides[seat]
    if game.phase == "arranging":
        yield Arrange(side.street, side.saloon)
    elif game.phase == "defending":
        yield from (defence for defence in (Submit(), Intercede()) if not _to_defence(side, seat, defence))
    else:
        yield from movements(side)
        yield from token_actions(game, seat)
        yield from abilities(game, seat)


def movements(side: Side) -> Iterator[Movement]:
    for columns in PAIRS:
        if _held_in_jail(side, columns):
            continue
        yield Swap(columns)
        if not _given_away(side, columns):
            yield Feint(columns)
        for street, (_, went_in) in visits(side, columns).items():
            if not _barred_from_saloon(went_in):
                yield Saloon(columns, street)


def token_actions(game: Outlaws, seat: int) -> Iterator[TokenAction]:
    for column, character in enumerate(game.sides[seat].street):
        tries: list[TokenAction] = [Look(column), *[Call(column, token) for token in CALLS[character]]]
        yield from [action for action in tries if not _to_token_action(game, seat, action)]


def abilities(game: Outlaws, seat: int) -> Iterator[Ability]:
    street = game.sides[seat].street
    for character in REACH:
        if character in street:
            tries = _uses(character, in_reach(street, seat, character))
            yield from [action for action in tries if not _to_ability(game, seat, action)]


def visits(side: Side, columns: Columns) -> dict[Characters, tuple[Character, Character]]:
    """Each way to fill two columns with someone from the saloon, with who comes out and who goes in."""
    one, another = side.street[columns[0]], side.street[columns[1]]
    ways: dict[Characters, tuple[Character, Character]] = {}
    for came_out in side.saloon:
        ways[came_out, another] = ways[another, came_out] = came_out, one
        ways[came_out, one] = ways[one, came_out] = came_out, another
    return ways


def objection(game: Outlaws, seat: int, action: OutlawsAction) -> Objection | None:
    """The first rule that a waiting seat's action breaks, if it breaks any."""
    side = game.sides[seat]
    if game.phase == "arranging":
        if isinstance(action, Arrange):
            return _to_layout(action)
        return Objection("wrong_phase", "Arrange your characters first.")
    if game.phase == "defending":
        if isinstance(action, Defence):
            return _to_defence(side, seat, action)
        return Objection("wrong_phase", "Your Bandit is under arrest: submit or intercede.")
    if isinstance(action, Movement):
        return _to_movement(side, action)
    if isinstance(action, TokenAction):
        return _to_token_action(game, seat, action)
    if isinstance(action, Ability):
        return _to_ability(game, seat, action)
    if isinstance(action, Arrange):
        return Objection("wrong_phase", "Arranging is over: move your characters with swap or saloon.")
    return Objection("wrong_phase", "There is no arrest to answer.")


def _uses(character: Character, columns: list[int]) -> list[Ability]:
    match character:
        case "hitman":
            return [Shoot()]
        case "sheriff":
            return [Arrest(column, suspect) for column in columns for suspect in WANTED]
        case "indian":
            return [Scout(column) for column in columns]
        case "storekeep":
            rounds = [way for a, b, c in combinations(columns, 3) for way in ((a, b, c), (a, c, b))]
            return [*map(Rearrange, [*combinations(columns, 2), *rounds]), *map(Restock, columns)]
        case "dancer":
            return [Lure(column) for column in columns]
        case "reporter":
            return [Photograph(column, suspect) for column in columns for suspect in PHOTOGENIC]
        case "bandit":
            return [Rob(suspect) for suspect in LOOT]
        case _:
            return [Free()]


def _to_layout(action: Arrange) -> Objection | None:
    if missing := [character.title() for character in CHARACTERS if character not in action.street + action.saloon]:
        return Objection("invalid_layout", f"Name each of your ten characters once. Missing: {', '.join(missing)}.")
    return _barred_from_saloon(*action.saloon)


def _to_defence(side: Side, seat: int, action: Defence) -> Objection | None:
    if isinstance(action, Intercede) and not covered(side.street, seat, "bandit"):
        return Objection("not_covered", "Your Reverend does not cover your Bandit, so you can only submit.")
    return None


def _to_movement(side: Side, action: Movement) -> Objection | None:
    match action:
        case Swap(columns=columns):
            return _held_in_jail(side, columns)
        case Feint(columns=columns):
            return _held_in_jail(side, columns) or _given_away(side, columns)
        case Saloon(columns=columns, street=street):
            if visit := visits(side, columns).get(street):
                return _barred_from_saloon(visit[1]) or _held_in_jail(side, columns)
            return Objection("invalid_layout", "Name one character from your saloon and one from those two columns.")


def _to_token_action(game: Outlaws, seat: int, action: TokenAction) -> Objection | None:
    side, columns = game.sides[seat], (action.column,)
    if (broken := _held_in_jail(side, columns) or _empty(game, columns)) or isinstance(action, Look):
        return broken
    caller = side.street[action.column]
    if action.token not in CALLS[caller]:
        return Objection("wrong_caller", f"Your {caller.title()} may only call {' or '.join(CALLS[caller])}.")
    if action.token == "election" and side.ballots <= game.sides[other(seat)].ballots:
        return Objection("needs_more_ballots", "You need more ballots than your opponent to call the election.")
    return None


def _to_ability(game: Outlaws, seat: int, action: Ability) -> Objection | None:
    side, theirs, user = game.sides[seat], game.sides[other(seat)], USER[type(action)]
    if user not in side.street:
        return Objection("not_on_street", f"Your {user.title()} is in the saloon.")
    match action:
        case Photograph(column=column, suspect=suspect):
            return (
                _photographed_already(theirs, column)
                or _too_far(side, seat, user, (column,))
                or _unsuspected(suspect, PHOTOGENIC, "The Reporter may name anyone but the Governor.")
                or _lacking(side.cameras, "camera")
            )
        case Rearrange(columns=columns):
            return _too_far(side, seat, user, columns) or _empty(game, columns)
        case Restock(column=column):
            return _too_far(side, seat, user, (column,)) or _empty(game, (column,)) or _sold_out(game)
        case Arrest(column=column, suspect=suspect):
            return (
                _held_in_jail(theirs, (column,))
                or _too_far(side, seat, user, (column,))
                or _unsuspected(suspect, WANTED, "The Sheriff may only name the Hitman or the Bandit.")
                or _lacking(side.handcuffs, "handcuff")
            )
        case Scout(column=column) | Lure(column=column):
            return _too_far(side, seat, user, (column,))
        case Rob(suspect=suspect):
            return _held_in_jail(side, (side.street.index(user),)) or _unsuspected(
                suspect, tuple(LOOT), "The Bandit may only name the Hitman or the Sheriff."
            )
        case Shoot():
            return _lacking(side.bullets, "bullet")
        case Free():
            if side.bandit_jailed:
                return _too_far(side, seat, user, (side.street.index("bandit"),))
            return Objection("nobody_to_free", "Your Bandit is not in jail.")


def _barred_from_saloon(*entering: Character) -> Objection | None:
    return _GOVERNOR_STAYS_OUT if "governor" in entering else None


def _held_in_jail(side: Side, columns: Columns) -> Objection | None:
    if side.bandit_jailed and (column := side.street.index("bandit")) in columns:
        return Objection("bandit_jailed", f"The Bandit in column {column} is in jail.")
    return None


def _given_away(side: Side, columns: Columns) -> Objection | None:
    for column in columns:
        if side.face_up(side.street[column]):
            return Objection("face_up", f"Your character in column {column} is face up, so a feint would fool nobody.")
    return None


def _photographed_already(side: Side, column: int) -> Objection | None:
    if side.street[column] in side.under_camera:
        return Objection("face_up", f"The character in column {column} is already under a camera.")
    return None


def _too_far(side: Side, seat: int, user: Character, columns: Columns) -> Objection | None:
    reached = in_reach(side.street, seat, user)
    for column in columns:
        if column not in reached:
            return Objection("out_of_reach", f"Your {user.title()} does not reach column {column}.")
    return None


def _empty(game: Outlaws, columns: Columns) -> Objection | None:
    for column in columns:
        if not game.line[column]:
            return Objection("no_token_there", f"There is no token in column {column}.")
    return None


def _sold_out(game: Outlaws) -> Objection | None:
    return None if game.stock else Objection("stock_empty", "The stock is empty.")


def _unsuspected(suspect: Character, suspects: Characters, detail: str) -> Objection | None:
    return None if suspect in suspects else Objection("wrong_suspect", detail)


def _lacking(held: int, thing: str) -> Objection | None:
    return None if held else Objection(f"no_{thing}", f"You have no {thing}.")
