"""A fast, mutable simulator of Outlaws for rollouts, which also tracks what each seat knows.

It does not check that actions are legal. It departs from the rules twice: a covered Bandit is always interceded for,
and a stalemate lays no new tokens.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from kifu_outlaws import actions
from kifu_outlaws.actions import OutlawsAction
from kifu_outlaws.bots.column_sets import ColumnSets, after_shown, after_swap, after_swap_or_feint, after_visit
from kifu_outlaws.pieces import WIDTH, Character, Characters, Columns, Token
from kifu_outlaws.reach import covered, escorted
from kifu_outlaws.view import SeenToken

Pile = list[SeenToken | None]
"""The columns' tokens and then the stock, from its top."""


class SimulatedSide(Struct):
    """One seat's part of a simulated game.

    `street` and `pile` are known only to that seat. `possible` is what the other seat knows of the street.
    """

    seat: int
    street: Characters
    saloon: Characters
    pile: Pile
    possible: ColumnSets
    ballots: int
    bullets: int
    handcuffs: int
    cameras: int
    under_camera: Characters
    bandit_jailed: bool

    def copy(self) -> "SimulatedSide":
        copy: SimulatedSide = self.__copy__()  # type: ignore[attr-defined]
        copy.pile = self.pile[:]
        return copy

    def face_up(self, character: Character) -> bool:
        return character in self.under_camera or (self.bandit_jailed and character == "bandit")

    def has_seen(self, place: int) -> bool:
        """Returns whether this seat has seen the token at a place in the pile, which is public knowledge."""
        return self.pile[place] != "hidden"

    def show(self, column: int) -> Character:
        character = self.street[column]
        self.possible = after_shown(self.possible, character, column)
        return character

    def show_user(self, character: Character, columns: Columns = (), unaided: int = 0) -> int:
        """Shows a character, and the Mayor if it needs him to reach the columns. Returns the character's column."""
        own = self.street.index(character)
        self.possible = after_shown(self.possible, character, own)
        for column in columns:
            if abs(column - own) > unaided:
                self.show(self.street.index("mayor"))
        return own

    def place(self, a: int, b: int, at_a: Character, at_b: Character) -> None:
        street = list(self.street)
        street[a], street[b] = at_a, at_b
        self.street = tuple(street)


@dataclass(slots=True)
class Simulator:
    """A simulated game. `mover` is the seat whose turn it is.

    A token that neither seat has seen takes its kind from the end of `unseen` when it is first turned over. That is as
    fair as laying the tokens out beforehand, and two plans then find the same token whichever column they try.
    """

    mover: SimulatedSide
    opponent: SimulatedSide
    unseen: list[Token]
    actions_left: int
    turns_left: int
    """The turns left, counting this one. At 0 the game is drawn."""
    winner: int | None = None

    def copy(self) -> "Simulator":
        return Simulator(self.mover.copy(), self.opponent.copy(), self.unseen[:], self.actions_left, self.turns_left)

    def play(self, action: OutlawsAction) -> None:
        _EFFECTS[type(action)](self, self.mover, self.opponent, action)
        if self.actions_left == 2:
            self.actions_left = 1
        else:
            self.mover, self.opponent = self.opponent, self.mover
            self.actions_left = 2
            self.turns_left -= 1


def take(pile: list[Any], column: int) -> None:
    """Removes a column's token. Those in lower columns slide up, and the top of the stock enters column 0."""
    del pile[column]
    pile.insert(0, pile.pop(WIDTH - 1) if len(pile) >= WIDTH else None)


def cycle(pile: list[Any], places: Columns) -> None:
    """Moves the token in each place to the next place listed, and the last to the first."""
    first = places[0]
    for place in places[1:]:
        pile[first], pile[place] = pile[place], pile[first]


def _swap(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Swap) -> None:
    a, b = action.columns
    one, another = me.street[a], me.street[b]
    me.place(a, b, another, one)
    me.possible = (after_swap if me.face_up(one) or me.face_up(another) else after_swap_or_feint)(me.possible, a, b)


def _feint(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Feint) -> None:
    me.possible = after_swap_or_feint(me.possible, *action.columns)


def _saloon(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Saloon) -> None:
    (a, b), (at_a, at_b) = action.columns, action.street
    came_out = at_a if at_a in me.saloon else at_b
    went_in = me.street[b] if me.street[a] in action.street else me.street[a]
    me.saloon = (went_in, me.saloon[me.saloon[0] == came_out])
    me.place(a, b, at_a, at_b)
    me.possible = after_swap_or_feint(after_visit(me.possible, went_in, came_out, a, b), a, b)
    for column in action.columns:
        if me.face_up(me.street[column]):
            me.show(column)


def _look(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.TokenAction) -> None:
    column = action.column
    me.possible = after_shown(me.possible, me.street[column], column)
    if me.pile[column] == "hidden":
        me.pile[column] = sim.unseen.pop() if opponent.pile[column] == "hidden" else opponent.pile[column]


def _call(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Call) -> None:
    _look(sim, me, opponent, action)
    found = opponent.pile[action.column] = me.pile[action.column]
    if found != action.token:
        return
    take(me.pile, action.column)
    take(opponent.pile, action.column)
    if found == "ballot":
        me.ballots += 1
    elif found == "bullet":
        me.bullets += 1
    elif found == "handcuff":
        me.handcuffs += 1
    else:
        sim.winner = me.seat


def _shoot(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Shoot) -> None:
    me.bullets -= 1
    if opponent.show(me.show_user("hitman")) == "governor":
        sim.winner = opponent.seat if opponent.handcuffs and escorted(opponent.street, opponent.seat) else me.seat


def _arrest(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Arrest) -> None:
    me.show_user("sheriff", (action.column,))
    me.handcuffs -= 1
    if opponent.show(action.column) != action.suspect:
        return
    if covered(opponent.street, opponent.seat, action.suspect):
        opponent.show_user("reverend", (action.column,), 1)
    elif action.suspect == "hitman":
        sim.winner = me.seat
    else:
        opponent.bandit_jailed = True
        me.handcuffs += 1


def _scout(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Scout) -> None:
    me.show_user("indian", (action.column,))
    opponent.show(action.column)


def _rearrange(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Rearrange) -> None:
    me.show_user("storekeep", action.columns, 1)
    cycle(me.pile, action.columns)
    cycle(opponent.pile, action.columns)


def _restock(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Restock) -> None:
    me.show_user("storekeep", (action.column,), 1)
    cycle(me.pile, (action.column, WIDTH))
    cycle(opponent.pile, (action.column, WIDTH))


def _lure(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Lure) -> None:
    a, b = me.show_user("dancer"), action.column
    opponent.place(a, b, opponent.street[b], opponent.street[a])
    opponent.possible = after_swap(opponent.possible, a, b)


def _photograph(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Photograph) -> None:
    me.show_user("reporter", (action.column,))
    me.cameras -= 1
    if opponent.show(action.column) == action.suspect:
        opponent.under_camera += (action.suspect,)


def _rob(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Rob) -> None:
    if opponent.show(me.show_user("bandit")) != action.suspect:
        return
    if action.suspect == "hitman" and opponent.bullets:
        opponent.bullets -= 1
        me.bullets += 1
    elif action.suspect == "sheriff" and opponent.handcuffs:
        opponent.handcuffs -= 1
        me.handcuffs += 1


def _free(sim: Simulator, me: SimulatedSide, opponent: SimulatedSide, action: actions.Free) -> None:
    me.show_user("reverend", (me.street.index("bandit"),), 1)
    me.bandit_jailed = False


_EFFECTS: dict[type[OutlawsAction], Callable[[Simulator, SimulatedSide, SimulatedSide, Any], None]] = {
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
