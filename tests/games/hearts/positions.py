"""Positions in Hearts, written as cards."""

from msgspec.structs import replace

from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu_hearts import GAME as HEARTS
from kifu_hearts.cards import DECK, in_order
from kifu_hearts.facts import CardPlayed, HandBegan, TricksBegan
from kifu_hearts.rules import DIRECTIONS
from kifu_hearts.state import Hearts, Trick

WHOLE_SUITS = [" ".join(DECK[first : first + 13]) for first in range(0, 52, 13)]


def cards(text):
    return in_order(text.split())


def play(card):
    return {"type": "play", "card": card}


def give(text):
    return {"type": "pass", "cards": text.split()}


def at(state):
    return Position(HEARTS, HEARTS.read_options({}, 4), state, chance_of(0))


def filled(hands):
    """Four hands of 13, topped up in turn from the cards that nobody was given."""
    held = [text.split() for text in [*hands, "", "", "", ""][:4]]
    for card in DECK:
        if not any(card in hand for hand in held):
            min(held, key=len).append(card)
    return tuple(map(in_order, held))


def passing(*hands, number=1):
    return at(Hearts((100,) * 4, hand_number=number, direction=DIRECTIONS[(number - 1) % 4], hands=filled(hands)))


def opening(*hands):
    """A hand without passing, before its first card."""
    position = passing(*hands, number=4)
    return position.told([TricksBegan(next(seat for seat in range(4) if "2C" in position.state.hands[seat]))])


def after(position, plays):
    for card in plays.split():
        position = position.after(play(card))
    return position


def holding(hand, trick="", *, first_trick=False, broken=False):
    """Seat 0 is to play from `hand`, after the cards of `trick`."""
    led = trick.split()
    leader, tricks = -len(led) % 4, () if first_trick else (Trick(0, ()),)
    state = Hearts((100,) * 4, phase="playing", leader=leader, tricks=tricks, hearts_broken=broken)
    position = at(replace(state, hands=(cards(hand), (), (), ())))
    return position.told([CardPlayed((leader + turn) % 4, card) for turn, card in enumerate(led)])


def last_trick(plays, taken, scores=(100,) * 4, number=1):
    """The position after seats 0 to 3 have played `plays` to the thirteenth trick, with `taken` taken before it."""
    state = at(Hearts(scores)).told([HandBegan(number, "left"), TricksBegan(0)]).state
    hands = tuple((card,) for card in plays.split())
    return after(at(replace(state, hands=hands, tricks=(Trick(0, ()),) * 12, taken=taken, hearts_broken=True)), plays)


def playable(position):
    return " ".join(action.card for action in position.legal())
