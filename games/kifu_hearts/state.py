"""The whole state of a game of Hearts, and how each fact changes it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_hearts import facts
from kifu_hearts.cards import Card, Cards, in_order, is_heart
from kifu_hearts.facts import Direction, HeartsFact
from kifu_hearts.options import HeartsOptions

SEATS = 4

Phase = Literal["passing", "playing", "over"]


class Played(Struct, frozen=True):
    seat: int
    card: Card


class Trick(Struct, frozen=True):
    winner: int
    plays: tuple[Played, ...]


class Hearts(Struct, frozen=True):
    scores: tuple[int, ...]
    history: tuple[tuple[int, ...], ...] = ()
    hand_number: int = 0
    direction: Direction = "none"
    phase: Phase = "passing"
    hands: tuple[Cards, ...] = ((),) * SEATS
    passed: tuple[Cards, ...] = ((),) * SEATS
    received: tuple[Cards, ...] = ((),) * SEATS
    leader: int = 0
    trick: tuple[Played, ...] = ()
    tricks: tuple[Trick, ...] = ()
    hearts_broken: bool = False
    taken: tuple[int, ...] = (0,) * SEATS


def initial(seats: int, options: HeartsOptions) -> Hearts:
    return Hearts(scores=(options.start_score,) * seats)


def evolve(game: Hearts, fact: HeartsFact) -> Hearts:
    match fact:
        case facts.CardPlayed(seat=seat, card=card):
            return replace(
                game,
                hands=_without(game, seat, (card,)),
                trick=(*game.trick, Played(seat, card)),
                hearts_broken=game.hearts_broken or is_heart(card),
            )
        case facts.TrickTaken(seat=seat, points=points):
            taken = replaced(game.taken, seat, game.taken[seat] + points)
            return replace(game, leader=seat, trick=(), tricks=(*game.tricks, Trick(seat, game.trick)), taken=taken)
        case facts.HandBegan(hand_number=number, direction=direction):
            return Hearts(game.scores, game.history, number, direction)
        case facts.Dealt(seat=seat, cards=cards):
            return replace(game, hands=replaced(game.hands, seat, cards))
        case facts.Passed():
            return game
        case facts.CardsPassed(seat=seat, cards=cards):
            return replace(game, hands=_without(game, seat, cards), passed=replaced(game.passed, seat, cards))
        case facts.CardsReceived(seat=seat, cards=cards):
            hands = replaced(game.hands, seat, in_order(game.hands[seat] + cards))
            return replace(game, hands=hands, received=replaced(game.received, seat, cards))
        case facts.TricksBegan(leader=leader):
            return replace(game, phase="playing", leader=leader)
        case facts.HandScored(lost=lost):
            scores = tuple(score - loss for score, loss in zip(game.scores, lost, strict=True))
            return replace(game, scores=scores, history=(*game.history, lost))
        case facts.GameEnded():
            return replace(game, phase="over")


def _without(game: Hearts, seat: int, cards: Cards) -> tuple[Cards, ...]:
    return replaced(game.hands, seat, tuple([card for card in game.hands[seat] if card not in cards]))
