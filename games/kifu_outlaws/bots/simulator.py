"""A quick, mutable game of Outlaws for playouts, which also keeps what each seat knows.

It trusts its actions to be legal. It departs from the rules twice: a covered Bandit is always interceded for, and a
stalemate lays no new tokens.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from kifu_outlaws import language as actions
from kifu_outlaws.bots.suspicion import Suspicion, maybe_swapped, relieved, shown, swapped
from kifu_outlaws.language import OutlawsAction
from kifu_outlaws.pieces import WIDTH, Character, Characters, Columns, Token
from kifu_outlaws.reach import covered, escorted
from kifu_outlaws.view import SeenToken

Pile = list[SeenToken | None]
"""The columns' tokens and then the stock, from its top."""


class Gang(Struct):
    """One seat. Its `street` and `pile` are its secrets, and `suspected` is what the other seat knows of the street."""

    seat: int
    street: Characters
    saloon: Characters
    pile: Pile
    suspected: Suspicion
    ballots: int
    bullets: int
    handcuffs: int
    cameras: int
    under_camera: Characters
    bandit_jailed: bool

    def copy(self) -> "Gang":
        twin: Gang = self.__copy__()  # type: ignore[attr-defined]
        twin.pile = self.pile[:]
        return twin

    def face_up(self, character: Character) -> bool:
        return character in self.under_camera or (self.bandit_jailed and character == "bandit")

    def has_seen(self, place: int) -> bool:
        """Everyone knows this much of the pile."""
        return self.pile[place] != "hidden"

    def show(self, column: int) -> Character:
        character = self.street[column]
        self.suspected = shown(self.suspected, character, column)
        return character

    def step_forward(self, character: Character, columns: Columns = (), unaided: int = 0) -> int:
        """Shows a character, and the Mayor if his help is needed to reach the columns. Gives the character's column."""
        own = self.street.index(character)
        self.suspected = shown(self.suspected, character, own)
        for column in columns:
            if abs(column - own) > unaided:
                self.show(self.street.index("mayor"))
        return own

    def place(self, a: int, b: int, at_a: Character, at_b: Character) -> None:
        street = list(self.street)
        street[a], street[b] = at_a, at_b
        self.street = tuple(street)


@dataclass(slots=True)
class Duel:
    """A token that neither seat has seen takes its kind from the end of `unseen` when it is first turned over.

    That is as fair as laying them out beforehand, and rival plans then meet the same luck in whichever column they try.
    """

    mover: Gang
    waiter: Gang
    unseen: list[Token]
    actions_left: int
    turns_left: int
    """Counting this one, so 0 is a draw."""
    winner: int | None = None

    def copy(self) -> "Duel":
        return Duel(self.mover.copy(), self.waiter.copy(), self.unseen[:], self.actions_left, self.turns_left)

    def play(self, action: OutlawsAction) -> None:
        _DEEDS[type(action)](self, self.mover, self.waiter, action)
        if self.actions_left == 2:
            self.actions_left = 1
        else:
            self.mover, self.waiter = self.waiter, self.mover
            self.actions_left = 2
            self.turns_left -= 1


def take(pile: list[Any], column: int) -> None:
    """The lower tokens slide up, and the top of the stock enters column 0."""
    del pile[column]
    pile.insert(0, pile.pop(WIDTH - 1) if len(pile) >= WIDTH else None)


def cycle(pile: list[Any], places: Columns) -> None:
    """The token in each place goes to the next one listed, and the last to the first."""
    first = places[0]
    for place in places[1:]:
        pile[first], pile[place] = pile[place], pile[first]


def _swap(duel: Duel, me: Gang, foe: Gang, action: actions.Swap) -> None:
    a, b = action.columns
    one, another = me.street[a], me.street[b]
    me.place(a, b, another, one)
    me.suspected = (swapped if me.face_up(one) or me.face_up(another) else maybe_swapped)(me.suspected, a, b)


def _feint(duel: Duel, me: Gang, foe: Gang, action: actions.Feint) -> None:
    me.suspected = maybe_swapped(me.suspected, *action.columns)


def _saloon(duel: Duel, me: Gang, foe: Gang, action: actions.Saloon) -> None:
    (a, b), (at_a, at_b) = action.columns, action.street
    came_out = at_a if at_a in me.saloon else at_b
    went_in = me.street[b] if me.street[a] in action.street else me.street[a]
    me.saloon = (went_in, me.saloon[me.saloon[0] == came_out])
    me.place(a, b, at_a, at_b)
    me.suspected = maybe_swapped(relieved(me.suspected, went_in, came_out, a, b), a, b)
    for column in action.columns:
        if me.face_up(me.street[column]):
            me.show(column)


def _look(duel: Duel, me: Gang, foe: Gang, action: actions.TokenAction) -> None:
    column = action.column
    me.show(column)
    if me.pile[column] == "hidden":
        me.pile[column] = duel.unseen.pop() if foe.pile[column] == "hidden" else foe.pile[column]


def _call(duel: Duel, me: Gang, foe: Gang, action: actions.Call) -> None:
    _look(duel, me, foe, action)
    found = foe.pile[action.column] = me.pile[action.column]
    if found != action.token:
        return
    take(me.pile, action.column)
    take(foe.pile, action.column)
    if found == "ballot":
        me.ballots += 1
    elif found == "bullet":
        me.bullets += 1
    elif found == "handcuff":
        me.handcuffs += 1
    else:
        duel.winner = me.seat


def _shoot(duel: Duel, me: Gang, foe: Gang, action: actions.Shoot) -> None:
    me.bullets -= 1
    if foe.show(me.step_forward("hitman")) == "governor":
        duel.winner = foe.seat if foe.handcuffs and escorted(foe.street, foe.seat) else me.seat


def _arrest(duel: Duel, me: Gang, foe: Gang, action: actions.Arrest) -> None:
    me.step_forward("sheriff", (action.column,))
    me.handcuffs -= 1
    if foe.show(action.column) != action.suspect:
        return
    if covered(foe.street, foe.seat, action.suspect):
        foe.step_forward("reverend", (action.column,), 1)
    elif action.suspect == "hitman":
        duel.winner = me.seat
    else:
        foe.bandit_jailed = True
        me.handcuffs += 1


def _scout(duel: Duel, me: Gang, foe: Gang, action: actions.Scout) -> None:
    me.step_forward("indian", (action.column,))
    foe.show(action.column)


def _rearrange(duel: Duel, me: Gang, foe: Gang, action: actions.Rearrange) -> None:
    me.step_forward("storekeep", action.columns, 1)
    cycle(me.pile, action.columns)
    cycle(foe.pile, action.columns)


def _restock(duel: Duel, me: Gang, foe: Gang, action: actions.Restock) -> None:
    me.step_forward("storekeep", (action.column,), 1)
    cycle(me.pile, (action.column, WIDTH))
    cycle(foe.pile, (action.column, WIDTH))


def _lure(duel: Duel, me: Gang, foe: Gang, action: actions.Lure) -> None:
    a, b = me.step_forward("dancer"), action.column
    foe.place(a, b, foe.street[b], foe.street[a])
    foe.suspected = swapped(foe.suspected, a, b)


def _photograph(duel: Duel, me: Gang, foe: Gang, action: actions.Photograph) -> None:
    me.step_forward("reporter", (action.column,))
    me.cameras -= 1
    if foe.show(action.column) == action.suspect:
        foe.under_camera += (action.suspect,)


def _rob(duel: Duel, me: Gang, foe: Gang, action: actions.Rob) -> None:
    if foe.show(me.step_forward("bandit")) != action.suspect:
        return
    if action.suspect == "hitman" and foe.bullets:
        foe.bullets -= 1
        me.bullets += 1
    elif action.suspect == "sheriff" and foe.handcuffs:
        foe.handcuffs -= 1
        me.handcuffs += 1


def _free(duel: Duel, me: Gang, foe: Gang, action: actions.Free) -> None:
    me.step_forward("reverend", (me.street.index("bandit"),), 1)
    me.bandit_jailed = False


_DEEDS: dict[type[OutlawsAction], Callable[[Duel, Gang, Gang, Any], None]] = {
    actions.Swap: _swap,
    actions.Feint: _feint,
    actions.Saloon: _saloon,
    actions.Look: _look,
    actions.Call: _call,
    actions.Shoot: _shoot,
    actions.Arrest: _arrest,
    actions.Scout: _scout,
    actions.Rearrange: _rearrange,
    actions.Restock: _restock,
    actions.Lure: _lure,
    actions.Photograph: _photograph,
    actions.Rob: _rob,
    actions.Free: _free,
}
