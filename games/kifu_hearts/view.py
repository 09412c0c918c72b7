"""What each viewer sees of a game of Hearts, and a sentence for each fact."""

from collections.abc import Sequence

from msgspec import Struct

from kifu import Viewer, counted, listed
from kifu_hearts import facts
from kifu_hearts.cards import ALL_POINTS, Cards
from kifu_hearts.facts import Direction, HeartsFact
from kifu_hearts.state import Hearts, Phase, Played, Trick

_PASSING = {
    "left": "Cards are passed to the left.",
    "across": "Cards are passed across.",
    "right": "Cards are passed to the right.",
    "none": "No cards are passed.",
}


class HeartsSeat(Struct, frozen=True):
    hand_size: int
    taken: int
    score: int


class HeartsSecrets(Struct, frozen=True):
    """The hidden cards. Each list has one item for each seat."""

    hands: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    received: tuple[Cards, ...]


class HeartsState(Struct, frozen=True):
    hand_number: int
    phase: Phase
    direction: Direction
    hand: Cards | None
    passed: Cards | None
    received: Cards | None
    trick: tuple[Played, ...]
    tricks: tuple[Trick, ...]
    hearts_broken: bool
    seats: tuple[HeartsSeat, ...]
    history: tuple[tuple[int, ...], ...]
    secrets: HeartsSecrets | None


def see(game: Hearts, viewer: Viewer) -> HeartsState:
    return HeartsState(
        hand_number=game.hand_number,
        phase=game.phase,
        direction=game.direction,
        hand=viewer.own(game.hands),
        passed=viewer.own(game.passed),
        received=viewer.own(game.received),
        trick=game.trick,
        tricks=game.tricks,
        hearts_broken=game.hearts_broken,
        seats=tuple(map(HeartsSeat, map(len, game.hands), game.taken, game.scores)),
        history=game.history,
        secrets=HeartsSecrets(game.hands, game.passed, game.received) if viewer.sees_all else None,
    )


def tell(fact: HeartsFact, names: Sequence[str]) -> str:
    match fact:
        case facts.CardPlayed(seat=seat, card=card):
            return f"{names[seat]} played {card}."
        case facts.TrickTaken(seat=seat, points=points):
            return f"{names[seat]} took the trick" + (f", with {counted(points, 'point')}." if points else ".")
        case facts.HandBegan(hand_number=number, direction=direction):
            return f"Hand {number} was dealt. {_PASSING[direction]}"
        case facts.Dealt(seat=seat, cards=cards):
            return f"{names[seat]} was dealt {listed(cards)}."
        case facts.Passed(seat=seat):
            return f"{names[seat]} passed three cards."
        case facts.CardsPassed(seat=seat, cards=cards):
            return f"{names[seat]} gave away {listed(cards)}."
        case facts.CardsReceived(seat=seat, cards=cards):
            return f"{names[seat]} received {listed(cards)}."
        case facts.TricksBegan(leader=leader):
            return f"{names[leader]} holds 2C and leads."
        case facts.HandScored(moon=int(seat)):
            return f"{names[seat]} shot the moon: everyone else lost {ALL_POINTS}."
        case facts.HandScored(lost=lost):
            return f"The hand is over: {listed([f'{name} lost {n}' for name, n in zip(names, lost, strict=True)])}."
        case facts.GameEnded():
            return "A score has run out, so that was the last hand."
