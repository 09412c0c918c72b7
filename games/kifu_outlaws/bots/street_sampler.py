"""Draws random streets for a seat that are consistent with the public history of its characters."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from kifu import Generator
from kifu_outlaws.bots.beliefs import Beliefs, Clue
from kifu_outlaws.bots.column_sets import (
    ColumnSets,
    after_shown,
    after_swap,
    after_swap_or_feint,
    after_visit,
    anywhere,
    columns_of,
    exactly,
)
from kifu_outlaws.facts import Lured, SaloonVisited, Shown, Swapped, SwappedOrFeinted
from kifu_outlaws.pieces import CHARACTERS, Character, Characters
from kifu_outlaws.reach import RIGHT
from kifu_outlaws.view import OutlawsSeat

Move = Swapped | SwappedOrFeinted | SaloonVisited | Lured

# Every clue limits where each character can be. Whether the characters can all be there at once is a search, and
# these three limits bound it, so that a sample costs no more in a long game.
MOVES_RETRACED = 40
_STEPS = 200
_TRIES = 12

# Players line up with the Governor guarded and the Hitman covered, so such streets get more weight.
# The bias decays with each move since.
_PAIRING_BIAS = 24
_BIAS_DECAY = 0.2


class History(NamedTuple):
    """Where a seat's characters could stand now, and the moves that led there."""

    possible: ColumnSets
    moves: list[tuple[ColumnSets, Move]]
    """The latest moves, oldest first, each with what was known just before it."""


def history(clues: Iterable[Clue], side: OutlawsSeat) -> History:
    """Builds a seat's history from the clues about it. `side` is that seat's part of a view."""
    possible, moves = anywhere(CHARACTERS), []
    for clue in clues:
        if isinstance(clue, Shown):
            possible = after_shown(possible, clue.character, clue.column)
        else:
            moves.append((possible, clue))
            possible = _after(possible, clue)
    for column, card in enumerate(side.street):
        if card.character and (card.camera or card.jailed):
            possible = after_shown(possible, card.character, column)
    in_saloon = anywhere(card.character for card in side.saloon if card.character)
    return History(possible & ~in_saloon, moves[-MOVES_RETRACED:])


def _after(possible: ColumnSets, move: Move) -> ColumnSets:
    match move:
        case SwappedOrFeinted():
            return after_swap_or_feint(possible, *move.columns)
        case Swapped():
            return after_swap(possible, *move.columns)
        case Lured():
            return after_swap(possible, move.column, move.facing)
        case SaloonVisited():
            elsewhere = possible & ~anywhere((move.came_out,))
            possible = after_swap_or_feint(
                after_visit(elsewhere, move.went_in, move.came_out, *move.columns), *move.columns
            )
            for column, character in zip(move.columns, move.face_up, strict=True):
                if character:
                    possible = after_shown(possible, character, column)
            return possible


class StreetSampler:
    """Draws streets for `seat` that fit its `history`, weighted by `odds`."""

    def __init__(self, seat: int, history: History, odds: Beliefs) -> None:
        self.steps = 0
        """The search steps of all draws so far, as a measure of their work."""
        self._moves = history.moves
        self._dead_ends: set[tuple[int, ColumnSets]] = set()
        places = {
            who: [(column, row[column]) for column in columns_of(history.possible, who) if row[column]]
            for who, row in odds.items()
        }
        self._pairing_bias = 1 + _PAIRING_BIAS / (1 + _BIAS_DECAY * len(history.moves))
        self._partners: dict[Character, tuple[Character, tuple[int, ...]]] = {
            "governor": ("sheriff", (-1, 1)),
            "sheriff": ("governor", (-1, 1)),
            "hitman": ("reverend", (-RIGHT[seat],)),
            "reverend": ("hitman", (RIGHT[seat],)),
        }

        def priority(who: Character) -> tuple[bool, float]:
            # Partners go early, while the columns beside each other are still free.
            return len(places[who]) == 1 or who in self._partners, max(chance for _, chance in places[who])

        self._surest_first = [(who, places[who]) for who in sorted(places, key=priority, reverse=True)]

    def draw(self, rng: Generator) -> Characters:
        for _ in range(_TRIES):
            columns: dict[Character, int] = {}
            self._fill(columns, rng)
            street = tuple(sorted(columns, key=columns.__getitem__))
            if self._is_reachable(street):
                break
        return street

    def _fill(self, columns: dict[Character, int], rng: Generator) -> bool:
        """Gives each remaining character a column of its own. The true street fits, so some way always exists."""
        self.steps += 1
        if len(columns) == len(self._surest_first):
            return True
        who, places = self._surest_first[len(columns)]
        partner, offsets = self._partners.get(who, (who, ()))
        beside = [columns[partner] + offset for offset in offsets] if partner in columns else []
        taken = columns.values()
        free = {
            column: chance * self._pairing_bias if column in beside else chance
            for column, chance in places
            if column not in taken
        }
        while free:
            columns[who] = _pop_weighted(free, rng)
            if self._fill(columns, rng):
                return True
            del columns[who]
        return False

    def _is_reachable(self, street: Characters) -> bool:
        """Returns whether some choice of swaps and feints leads to this street and agrees with every sighting."""
        ahead = [(len(self._moves), exactly(street))]
        met: set[tuple[int, ColumnSets]] = set()
        while ahead and len(met) < _STEPS:
            self.steps += 1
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


def _pop_weighted(weights: dict[int, float], rng: Generator) -> int:
    """Removes and returns a random key, chosen in proportion to its weight."""
    if len(weights) > 1:
        point = rng.random() * fsum(weights.values())
        for column, weight in weights.items():
            point -= weight
            if point < 0:
                del weights[column]
                return column
    return weights.popitem()[0]


def _undone(street: ColumnSets, move: Move) -> tuple[ColumnSets, ...]:
    match move:
        case SwappedOrFeinted():
            return street, after_swap(street, *move.columns)
        case Swapped():
            return (after_swap(street, *move.columns),)
        case Lured():
            return (after_swap(street, move.column, move.facing),)
        case SaloonVisited():
            street = after_visit(street, move.came_out, move.went_in, *move.columns)
            return street, after_swap(street, *move.columns)
