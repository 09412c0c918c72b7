"""Estimates where a seat's characters stand, from public facts alone.

For the opponent's seat, this is what a bot believes. For its own seat, it is what the opponent may believe.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import fsum

from kifu_outlaws.facts import Lured, OutlawsFact, SaloonVisited, Shown, Swapped, SwappedOrFeinted
from kifu_outlaws.pieces import CHARACTERS, COLUMNS, WIDTH, Character
from kifu_outlaws.view import OutlawsSeat

Beliefs = dict[Character, list[float]]
"""For each character on the street, its odds of standing in each column. They are 0 only where it cannot be."""

Clue = Shown | Swapped | SwappedOrFeinted | SaloonVisited | Lured

MAX_CLUES = 60
_BALANCING_ROUNDS = 3


def beliefs(feed: Sequence[OutlawsFact], seat: int, side: OutlawsSeat, max_clues: int = MAX_CLUES) -> Beliefs:
    """Returns the beliefs about a seat's street. `side` is that seat's part of a view.

    Only the last `max_clues` clues are used, so that a long game costs no more.
    """
    odds: Beliefs = {character: [1.0] * WIDTH for character in CHARACTERS}
    for clue in reversed(list(islice(clues_about(seat, reversed(feed)), max_clues))):
        _learn(odds, clue)
    for column, card in enumerate(side.street):
        if card.character and (card.camera or card.jailed):
            _set_certain(odds, card.character, column)
    in_saloon = [card.character for card in side.saloon]
    return _balanced({character: row for character, row in odds.items() if character not in in_saloon})


def clues_about(seat: int, facts: Iterable[OutlawsFact]) -> Iterator[Clue]:
    """Yields the public facts that tell where a seat's characters stand."""
    for fact in facts:
        # A Dancer moves the other seat's characters.
        if fact.to is None and isinstance(fact, Clue) and (fact.seat == seat) != isinstance(fact, Lured):
            yield fact


def _learn(odds: Beliefs, clue: Clue) -> None:
    match clue:
        case Shown(column=column, character=character):
            _set_certain(odds, character, column)
        case SwappedOrFeinted(columns=(a, b)):
            for row in odds.values():
                row[a] = row[b] = (row[a] + row[b]) / 2
        case Swapped(columns=(a, b)) | Lured(column=a, facing=b):
            for row in odds.values():
                row[a], row[b] = row[b], row[a]
        case SaloonVisited():
            _visit(odds, clue)


def _visit(odds: Beliefs, visit: SaloonVisited) -> None:
    a, b = visit.columns
    gone = odds[visit.went_in]
    left_a, left_b = gone[a] / (gone[a] + gone[b]), gone[b] / (gone[a] + gone[b])
    for row in odds.values():
        # Whoever stayed stood in the column that the other did not leave, and may now be in either.
        row[a] = row[b] = (row[a] * left_b + row[b] * left_a) / 2
    odds[visit.came_out] = [float(column in visit.columns) for column in COLUMNS]
    for column, character in zip(visit.columns, visit.face_up, strict=True):
        if character:
            _set_certain(odds, character, column)


def _set_certain(odds: Beliefs, character: Character, column: int) -> None:
    for row in odds.values():
        row[column] = 0.0
    odds[character] = [0.0] * WIDTH
    odds[character][column] = 1.0


def _balanced(odds: Beliefs) -> Beliefs:
    """Scales the odds so that each character's sum to 1, and each column's come close to 1."""
    rows = [_normalised(row) for row in odds.values()]
    for _ in range(_BALANCING_ROUNDS):
        totals = [fsum(column) for column in zip(*rows, strict=True)]
        rows = [_normalised([share / total for share, total in zip(row, totals, strict=True)]) for row in rows]
    return dict(zip(odds, rows, strict=True))


def _normalised(weights: list[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total for weight in weights]
