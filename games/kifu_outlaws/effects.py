"""The facts that a legal action of Outlaws causes directly. `rules` adds those that advance the turn."""

from collections.abc import Iterator

from kifu_outlaws import actions, facts
from kifu_outlaws.facts import OutlawsFact, Shown
from kifu_outlaws.legality import visits
from kifu_outlaws.pieces import LOOT, Character, Columns, other
from kifu_outlaws.reach import GUARD_REACH, REACH, covered, escorted
from kifu_outlaws.state import Outlaws, Side

Facts = Iterator[OutlawsFact]


def move(side: Side, seat: int, action: actions.Movement) -> Facts:
    columns = action.columns
    match action:
        case actions.Swap() if side.face_up(side.street[columns[0]]) or side.face_up(side.street[columns[1]]):
            yield facts.Swapped(seat, columns)
        case actions.Swap():
            yield facts.SwappedOrFeinted(seat, columns)
            yield facts.Swapped(seat, columns, to=(seat,))
        case actions.Feint():
            yield facts.SwappedOrFeinted(seat, columns)
            yield facts.Feinted(seat, columns, to=(seat,))
        case actions.Saloon(street=street):
            came_out, went_in = visits(side, columns)[street]
            face_up = tuple([character if side.face_up(character) else None for character in street])
            yield facts.SaloonVisited(seat, columns, came_out, went_in, face_up)
            yield facts.PlacesTaken(seat, columns, street, to=(seat,))


def examine(state: Outlaws, seat: int, action: actions.TokenAction) -> Facts:
    column, found = action.column, state.token_at(action.column).kind
    yield _show(state, seat, column)
    if isinstance(action, actions.Look):
        yield facts.Looked(seat, column)
        yield facts.TokenSeen(seat, column, found, to=(seat,))
        return
    yield facts.Called(seat, column, action.token, found)
    if found == action.token:
        yield facts.TokenTaken(seat, column, found)
        if found == "election":
            yield facts.GameWon(seat, "election")


def use(state: Outlaws, seat: int, action: actions.Ability) -> Facts:
    user, street = actions.USER[type(action)], state.sides[seat].street
    own = street.index(user)
    yield from _show_user(state, seat, user, _aimed_at(state.sides[seat], own, action), REACH[user])
    match action:
        case actions.Shoot():
            yield from _shoot(state, seat, own)
        case actions.Arrest(column=column, suspect=suspect):
            yield from _arrest(state, seat, column, suspect)
        case actions.Scout(column=column):
            yield facts.Scouted(seat, column)
            yield _show(state, other(seat), column)
        case actions.Rearrange(columns=columns):
            yield facts.Rearranged(seat, columns)
        case actions.Restock(column=column):
            yield facts.Restocked(seat, column)
        case actions.Lure(column=column):
            yield facts.Lured(seat, column, own)
        case actions.Photograph(column=column, suspect=suspect):
            yield from _photograph(state, seat, column, suspect)
        case actions.Rob(suspect=suspect):
            yield from _rob(state, seat, own, suspect)
        case actions.Free():
            yield facts.BanditFreed(seat)


def defend(state: Outlaws, seat: int, action: actions.Defence) -> Facts:
    if isinstance(action, actions.Submit):
        yield facts.BanditJailed(seat)
    else:
        yield from _intercede(state, seat, state.sides[seat].street.index("bandit"))


def _aimed_at(side: Side, own: int, action: actions.Ability) -> Columns:
    match action:
        case actions.Shoot() | actions.Rob():
            return (own,)
        case actions.Free():
            return (side.street.index("bandit"),)
        case actions.Rearrange(columns=columns):
            return columns
        case _:
            return (action.column,)


def _shoot(state: Outlaws, seat: int, column: int) -> Facts:
    defender = other(seat)
    theirs = state.sides[defender]
    yield facts.Shot(seat, column)
    yield _show(state, defender, column)
    if theirs.street[column] != "governor":
        return
    if theirs.handcuffs and escorted(theirs.street, defender):
        yield from _show_user(state, defender, "sheriff", (column,), GUARD_REACH)
        yield facts.Guarded(defender)
        yield facts.GameWon(defender, "arrest")
    else:
        yield facts.GameWon(seat, "assassination")


def _arrest(state: Outlaws, seat: int, column: int, suspect: Character) -> Facts:
    defender = other(seat)
    street = state.sides[defender].street
    yield facts.ArrestTried(seat, column, suspect)
    yield _show(state, defender, column)
    if street[column] != suspect:
        return
    if suspect == "bandit":
        yield facts.BanditCaught(defender)
    elif covered(street, defender, suspect):
        yield from _intercede(state, defender, column)
    else:
        yield facts.GameWon(seat, "arrest")


def _intercede(state: Outlaws, seat: int, column: int) -> Facts:
    yield from _show_user(state, seat, "reverend", (column,), REACH["reverend"])
    yield facts.Interceded(seat)


def _photograph(state: Outlaws, seat: int, column: int, suspect: Character) -> Facts:
    subject = _show(state, other(seat), column)
    yield facts.Photographed(seat, column, suspect)
    yield subject
    if subject.character == suspect:
        yield facts.CameraPlaced(other(seat), suspect)


def _rob(state: Outlaws, seat: int, column: int, suspect: Character) -> Facts:
    victim, theirs = _show(state, other(seat), column), state.sides[other(seat)]
    yield facts.RobberyTried(seat, column, suspect)
    yield victim
    if victim.character == suspect and (theirs.bullets if suspect == "hitman" else theirs.handcuffs):
        yield facts.TokenStolen(seat, LOOT[suspect])


def _show_user(state: Outlaws, seat: int, character: Character, columns: Columns, unaided: int) -> Facts:
    """Shows the character that acts, and the Mayor too if any of the columns is beyond its unaided reach."""
    street = state.sides[seat].street
    own = street.index(character)
    yield Shown(seat, own, character)
    if any(abs(column - own) > unaided for column in columns):
        yield Shown(seat, street.index("mayor"), "mayor")


def _show(state: Outlaws, seat: int, column: int) -> Shown:
    return Shown(seat, column, state.sides[seat].street[column])
