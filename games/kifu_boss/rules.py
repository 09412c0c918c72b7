"""The rules of The Boss: the facts that deal a round and that each action produces."""

from collections.abc import Iterator, Sequence
from itertools import chain

from kifu import Chance, IllegalMove
from kifu_boss import legality, scoring
from kifu_boss.actions import BossAction, Hold, Play, Send
from kifu_boss.cards import (
    CARDS_OF,
    CHICAGO,
    CITIES_IN_USE,
    POLICE,
    backs,
    card_title,
    ends_the_game,
    in_order,
)
from kifu_boss.facts import (
    BacksShown,
    BossFact,
    CardPlayed,
    Dealt,
    ExpertsReturned,
    GameEnded,
    Held,
    LapBegan,
    PoliceShuffled,
    PoliceTurned,
    RewardsHidden,
    RoundBegan,
    Sent,
)
from kifu_boss.options import BossOptions
from kifu_boss.state import Boss, Gang, evolve, initial

HAND_SIZE = LAPS = 5
POLICE_LAP = 3


def start(seats: int, options: BossOptions, chance: Chance) -> list[BossFact]:
    return [
        PoliceShuffled(chance.shuffle("police", POLICE), to=()),
        *_deal(1, chance.below("first", seats), initial(seats, options).gangs, chance),
    ]


def waiting(game: Boss) -> tuple[int, ...]:
    return () if game.phase == "over" else (game.order[game.turns_taken],)


def legal(game: Boss, seat: int) -> Iterator[BossAction]:
    if game.phase == "playing":
        return map(Play, game.hands[seat])
    return chain([Hold()], legality.sends(game, seat))


def decide(game: Boss, seat: int, action: BossAction, chance: Chance) -> list[BossFact]:
    match game.phase, action:
        case "playing", Play(card=card):
            return _play(game, seat, card, chance)
        case "sending", Hold():
            return [Held(seat)]
        case "sending", Send() as send:
            legality.check_send(game, seat, send)
            return [Sent(seat, send.city, send.experts, send.occasionals)]
        case "sending", _:
            raise IllegalMove("wrong_phase", "Send gangsters or hold before you play a card.")
        case _:
            raise IllegalMove("wrong_phase", "You have already sent or held this turn: play a card.")


def clockwise(start_seat: int, seats: int) -> tuple[int, ...]:
    return (*range(start_seat, seats), *range(start_seat))


def _deal(number: int, start_seat: int, gangs: Sequence[Gang], chance: Chance) -> Iterator[BossFact]:
    cities = CITIES_IN_USE[len(gangs)]
    yield RoundBegan(number, start_seat, (*cities[:number], CHICAGO, *cities[number:]))
    for seat, gang in enumerate(gangs):
        if due := gang.away.count(number):
            yield ExpertsReturned(seat, due)
    rewards = tuple(chance.shuffle(f"round:{number}:{city}", CARDS_OF[city])[0] for city in cities)
    yield RewardsHidden(rewards, to=())
    deck = chance.shuffle(f"round:{number}:deal", [c for city in cities for c in CARDS_OF[city] if c not in rewards])
    for seat in range(len(gangs)):
        hand = in_order(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])
        yield BacksShown(seat, backs(hand))
        yield Dealt(seat, hand, to=(seat,))
    yield LapBegan(1, clockwise(start_seat, len(gangs)))


def _play(game: Boss, seat: int, card: str, chance: Chance) -> list[BossFact]:
    if card not in game.hands[seat]:
        raise IllegalMove("card_not_held", f"You do not hold {card_title(card)}.")
    played = CardPlayed(seat, card)
    if seat != game.order[-1]:
        return [played]
    if game.lap < LAPS:
        return [played, *_next_lap(game)]
    return [played, *_end_round(evolve(game, played), chance)]


def _next_lap(game: Boss) -> Iterator[BossFact]:
    if game.lap == POLICE_LAP:
        top = game.police_pile[0]
        yield PoliceTurned(top, last_round=ends_the_game((*game.police, top)))
    order = clockwise(game.start_seat, game.seats)
    if game.lap + 1 == LAPS:
        # The sort is stable, so equal reserves stay clockwise from the start seat.
        order = tuple(sorted(order, key=lambda seat: -game.gangs[seat].reserve))
    yield LapBegan(game.lap + 1, order)


def _end_round(game: Boss, chance: Chance) -> Iterator[BossFact]:
    yield from scoring.score(game)
    if ends_the_game(game.police):
        yield GameEnded()
    else:
        # The gangs from before the scoring suffice, because an expert confined in it misses the next round.
        yield from _deal(game.round + 1, (game.start_seat + 1) % game.seats, game.gangs, chance)
