"""The public trail of one seat's characters, and streets drawn at random that could have left it."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from kifu_outlaws.bots.memory import Clue, Whereabouts
from kifu_outlaws.bots.suspicion import (
    Suspicion,
    anywhere,
    exactly,
    haunts,
    maybe_swapped,
    relieved,
    shown,
    swapped,
)
from kifu_outlaws.facts import Lured, SaloonVisited, Shown, Swapped, SwappedOrFeinted
from kifu_outlaws.pieces import CHARACTERS, Character, Characters
from kifu_outlaws.reach import RIGHT
from kifu_outlaws.view import OutlawsSeat

Move = Swapped | SwappedOrFeinted | SaloonVisited | Lured

# Every clue limits where each character can be. Whether the characters can all be there at once is a search, and
# these three bound it, so that a sample costs no more in a long game.
MOVES_RETRACED = 40
_STEPS = 200
_TRIES = 12

# Players line up with the Governor guarded and the Hitman covered, and the more they move the less that holds.
_ON_PURPOSE = 24
_WORN_BY_A_MOVE = 0.2


class Trail(NamedTuple):
    suspected: Suspicion
    moves: list[tuple[Suspicion, Move]]
    """The latest, oldest first, each with what was known just before it."""


def trail(clues: Iterable[Clue], side: OutlawsSeat) -> Trail:
    """`side` is the seat's part of a view."""
    suspected, moves = anywhere(CHARACTERS), []
    for clue in clues:
        if isinstance(clue, Shown):
            suspected = shown(suspected, clue.character, clue.column)
        else:
            moves.append((suspected, clue))
            suspected = _after(suspected, clue)
    for column, card in enumerate(side.street):
        if card.character and (card.camera or card.jailed):
            suspected = shown(suspected, card.character, column)
    in_saloon = anywhere(card.character for card in side.saloon if card.character)
    return Trail(suspected & ~in_saloon, moves[-MOVES_RETRACED:])


def _after(suspected: Suspicion, move: Move) -> Suspicion:
    match move:
        case SwappedOrFeinted():
            return maybe_swapped(suspected, *move.columns)
        case Swapped():
            return swapped(suspected, *move.columns)
        case Lured():
            return swapped(suspected, move.column, move.facing)
        case SaloonVisited():
            elsewhere = suspected & ~anywhere((move.came_out,))
            suspected = maybe_swapped(relieved(elsewhere, move.went_in, move.came_out, *move.columns), *move.columns)
            for column, character in zip(move.columns, move.face_up, strict=True):
                if character:
                    suspected = shown(suspected, character, column)
            return suspected


class Streets:
    """Draws the street of `seat`, which left `trail`."""

    def __init__(self, seat: int, trail: Trail, odds: Whereabouts) -> None:
        self._moves = trail.moves
        self._dead_ends: set[tuple[int, Suspicion]] = set()
        places = {
            who: [(column, row[column]) for column in haunts(trail.suspected, who) if row[column]]
            for who, row in odds.items()
        }
        self._on_purpose = 1 + _ON_PURPOSE / (1 + _WORN_BY_A_MOVE * len(trail.moves))
        self._partners: dict[Character, tuple[Character, tuple[int, ...]]] = {
            "governor": ("sheriff", (-1, 1)),
            "sheriff": ("governor", (-1, 1)),
            "hitman": ("reverend", (-RIGHT[seat],)),
            "reverend": ("hitman", (RIGHT[seat],)),
        }

        def urgency(who: Character) -> tuple[bool, float]:
            # Partners go early, while the columns beside each other are still free.
            return len(places[who]) == 1 or who in self._partners, max(chance for _, chance in places[who])

        self._surest_first = [(who, places[who]) for who in sorted(places, key=urgency, reverse=True)]

    def draw(self, dice: Random) -> Characters:
        for _ in range(_TRIES):
            columns: dict[Character, int] = {}
            self._fill(columns, dice)
            street = tuple(sorted(columns, key=columns.__getitem__))
            if self._has_a_past(street):
                break
        return street

    def _fill(self, columns: dict[Character, int], dice: Random) -> bool:
        """Gives each remaining character a column of its own. The true street fits, so some way always exists."""
        if len(columns) == len(self._surest_first):
            return True
        who, places = self._surest_first[len(columns)]
        partner, offsets = self._partners.get(who, (who, ()))
        beside = [columns[partner] + offset for offset in offsets] if partner in columns else []
        taken = columns.values()
        race = [
            (dice.expovariate(chance * self._on_purpose if column in beside else chance), column)
            for column, chance in places
            if column not in taken
        ]
        for _, column in sorted(race):
            columns[who] = column
            if self._fill(columns, dice):
                return True
            del columns[who]
        return False

    def _has_a_past(self, street: Characters) -> bool:
        """Whether some choice of swaps and feints leads back from this street through every sighting."""
        ahead = [(len(self._moves), exactly(street))]
        met: set[tuple[int, Suspicion]] = set()
        while ahead and len(met) < _STEPS:
            moves, then = step = ahead.pop()
            if not moves:
                return True
            if step not in met and step not in self._dead_ends:
                met.add(step)
                known, move = self._moves[moves - 1]
                ahead += [(moves - 1, before) for before in _undone(then, move) if before & known == before]
        if not ahead:
            self._dead_ends |= met
        return False


def _undone(street: Suspicion, move: Move) -> tuple[Suspicion, ...]:
    match move:
        case SwappedOrFeinted():
            return street, swapped(street, *move.columns)
        case Swapped():
            return (swapped(street, *move.columns),)
        case Lured():
            return (swapped(street, move.column, move.facing),)
        case SaloonVisited():
            street = relieved(street, move.came_out, move.went_in, *move.columns)
            return street, swapped(street, *move.columns)
