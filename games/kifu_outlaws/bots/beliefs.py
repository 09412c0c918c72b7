"""Where a seat's characters probably stand, going only by what everyone has been told.

Asked about the opponent, this is what a bot remembers. Asked about its own seat, it is what the opponent may.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from kifu_outlaws.facts import Lured, OutlawsFact, SaloonVisited, Shown, Swapped, SwappedOrFeinted
from kifu_outlaws.pieces import CHARACTERS, COLUMNS, WIDTH, Character
from kifu_outlaws.view import OutlawsSeat

Whereabouts = dict[Character, list[float]]
"""For each character on the street, its odds of standing in each column. They are 0 only where it cannot be."""

Clue = Shown | Swapped | SwappedOrFeinted | SaloonVisited | Lured

CLUES_KEPT = 60
_BALANCING_ROUNDS = 3


def whereabouts(feed: Sequence[OutlawsFact], seat: int, side: OutlawsSeat, kept: int = CLUES_KEPT) -> Whereabouts:
    """`side` is the seat's part of a view. Only the last `kept` clues are used, so a long game costs no more."""
    odds: Whereabouts = {character: [1.0] * WIDTH for character in CHARACTERS}
    for clue in reversed(list(islice(_newest_first(feed, seat), kept))):
        _learn(odds, clue)
    for column, card in enumerate(side.street):
        if card.character and (card.camera or card.jailed):
            _pin(odds, card.character, column)
    in_saloon = [card.character for card in side.saloon]
    return _balanced({character: row for character, row in odds.items() if character not in in_saloon})


def _newest_first(feed: Sequence[OutlawsFact], seat: int) -> Iterator[Clue]:
    for fact in reversed(feed):
        # A Dancer moves the other seat's characters.
        if fact.to is None and isinstance(fact, Clue) and (fact.seat == seat) != isinstance(fact, Lured):
            yield fact


def _learn(odds: Whereabouts, clue: Clue) -> None:
    match clue:
        case Shown(column=column, character=character):
            _pin(odds, character, column)
        case SwappedOrFeinted(columns=(a, b)):
            for row in odds.values():
                row[a] = row[b] = (row[a] + row[b]) / 2
        case Swapped(columns=(a, b)) | Lured(column=a, facing=b):
            for row in odds.values():
                row[a], row[b] = row[b], row[a]
        case SaloonVisited():
            _visit(odds, clue)


def _visit(odds: Whereabouts, visit: SaloonVisited) -> None:
    a, b = visit.columns
    gone = odds[visit.went_in]
    left_a, left_b = gone[a] / (gone[a] + gone[b]), gone[b] / (gone[a] + gone[b])
    for row in odds.values():
        # Whoever stayed stood in the column that the other did not leave, and may now be in either.
        row[a] = row[b] = (row[a] * left_b + row[b] * left_a) / 2
    odds[visit.came_out] = [float(column in visit.columns) for column in COLUMNS]
    for column, character in zip(visit.columns, visit.face_up, strict=True):
        if character:
            _pin(odds, character, column)


def _pin(odds: Whereabouts, character: Character, column: int) -> None:
    for row in odds.values():
        row[column] = 0.0
    odds[character] = [0.0] * WIDTH
    odds[character][column] = 1.0


def _balanced(odds: Whereabouts) -> Whereabouts:
    """Scaled so that each character is somewhere, and each column comes close to holding just one."""
    rows = [_shares(row) for row in odds.values()]
    for _ in range(_BALANCING_ROUNDS):
        crowds = [sum(column) for column in zip(*rows, strict=True)]
        rows = [_shares([share / crowd for share, crowd in zip(row, crowds, strict=True)]) for row in rows]
    return dict(zip(odds, rows, strict=True))


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
