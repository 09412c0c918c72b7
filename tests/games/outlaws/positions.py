"""Positions of Outlaws, written from the point of view of the seat to move.

A street is eight letters, from column 0: Governor, Hitman, Sheriff, Indian, storeKeep, Dancer, rePorter, Bandit,
Reverend, Mayor. A dot is anyone not named, and the two left over sit in the saloon.
"""

from dataclasses import dataclass, replace

import pytest
from msgspec.structs import replace as changed

from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws.facts import Shown
from kifu_outlaws.pieces import CHARACTERS, in_order
from kifu_outlaws.state import FaceDown, Outlaws, Side

LETTERS = dict(zip("GHSIKDPBRM", CHARACTERS, strict=True))
EXTRAS = "GIKDPBHSRM"
LINE = "ballot bogus bullet handcuff election ballot bogus ballot"
STOCK = "ballot bogus ballot bogus ballot"


def side(street, **held):
    extras = (letter for letter in EXTRAS if letter not in street)
    standing = tuple(LETTERS[next(extras) if letter == "." else letter] for letter in street)
    assert len(set(standing)) == 8
    return Side(standing, in_order(set(CHARACTERS) - set(standing)), arranged=True, **held)


def table(mine="........", theirs="........", *, me=None, them=None, line=LINE, stock=STOCK, **changes):
    """Seat 0 to move. `me` and `them` set what each side holds, and `-` in the line is an empty column."""
    state = Outlaws(
        **{"max_turns": 200, "phase": "acting", "turn_number": 1, "actions_left": 2, **changes},
        sides=(side(mine, **me or {}), side(theirs, **them or {})),
        line=tuple(None if kind == "-" else FaceDown(kind) for kind in line.split()),
        stock=tuple(map(FaceDown, stock.split())),
    )
    return Position(OUTLAWS, OUTLAWS.options(state.max_turns), state, chance_of(0))


def act(kind, **fields):
    return {"type": kind, **fields}


def knowing(game, *columns, seat=1):
    """The position once the seat's characters in these columns have been shown."""
    return game.told([Shown(seat, column, game.state.sides[seat].street[column]) for column in columns])


def shown(position):
    return [(fact.seat, fact.column, fact.character) for fact in position.facts if isinstance(fact, Shown)]


def characters(cards):
    return [card.character for card in cards]


@dataclass(frozen=True)
class Perspective:
    """Plays a test written for seat 0 from either seat. Seat 1 gets the table turned round, so left stays left."""

    me: int

    @property
    def them(self):
        return 1 - self.me

    def column(self, column):
        return 7 - column if self.me else column

    def table(self, mine="........", theirs="........", **rest):
        position = table(mine, theirs, **rest)
        if not self.me:
            return position
        game = position.state
        sides = tuple(changed(each, street=each.street[::-1]) for each in game.sides[::-1])
        return replace(position, state=changed(game, sides=sides, line=game.line[::-1], turn=1))

    def act(self, kind, **fields):
        if "column" in fields:
            fields["column"] = self.column(fields["column"])
        if "columns" in fields:
            fields["columns"] = [self.column(column) for column in fields["columns"]]
        return act(kind, **fields)

    def shown(self, position):
        """Such as `["H3", "g3"]`: a capital for one of mine, a small letter for one of theirs, and the column."""
        letter = {character: letter for letter, character in LETTERS.items()}
        return [
            (letter[character] if seat == self.me else letter[character].lower()) + str(self.column(column))
            for seat, column, character in shown(position)
        ]

    def row(self, items):
        return list(items[::-1] if self.me else items)

    def mine(self, position):
        return position.seen_by(self.me).seats[self.me]

    def theirs(self, position):
        """The opponent's side, as I see it."""
        return position.seen_by(self.me).seats[self.them]

    def outcome(self, position):
        result = position.result
        return result and (result.reason, "won" if result.ranks[self.me] < result.ranks[self.them] else "lost")


from_both_seats = pytest.mark.parametrize("player", [Perspective(0), Perspective(1)], ids=["seat 0", "seat 1"])
