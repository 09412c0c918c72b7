"""The Boss by expected gain: each city is valued by the cards that could be its reward. Worths are in money."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from kifu import Observation
from kifu_boss.cards import CHICAGO, CINCINNATI, CITY, FACE, MONEY, POLICE, Cards
from kifu_boss.language import BossAction, BossFact, BossOptions, Hold, Play, Send
from kifu_boss.rules import LAPS
from kifu_boss.scoring import ROUNDS_MISSED, leader
from kifu_boss.view import BossCity, BossState

BossSight = Observation[BossState, BossOptions, BossAction, BossFact]

USUAL_ROUNDS = 4.5
EXPERT_FOR_A_ROUND = 0.6
EXPERT_FOR_A_TURN = 0.12
OCCASIONAL_FOR_A_ROUND = 0.25
TIE_BREAK = 0.01
BOLDNESS = 0.8
"""The chance that a rival with the rest of the round to act takes a city that would cost it next to nothing."""


def choose(sight: BossSight, dice: Random) -> BossAction:
    if sight.state.phase == "playing":
        return Play(max(sight.state.hand or (), key=lambda card: _merit_of_playing(card, sight.state, sight.seat)))
    return _best_sending(sight.state, sight.seat, [action for action in sight.legal if isinstance(action, Send)])


def _best_sending(seen: BossState, seat: int, sends: Sequence[Send]) -> Send | Hold:
    gains = {city.name: _gains(city, seen, seat) for city in seen.cities}
    expert = EXPERT_FOR_A_TURN * (LAPS - seen.lap) + TIE_BREAK
    occasional = expert + OCCASIONAL_FOR_A_ROUND * rounds_to_come(seen) + TIE_BREAK

    def profit(send: Send) -> float:
        cost = send.experts * expert + send.occasionals * occasional
        return gains[send.city][send.experts + send.occasionals] - cost

    best = max(sends, key=profit, default=None)
    return best if best and profit(best) > 0 else Hold()


def _gains(city: BossCity, seen: BossState, seat: int) -> list[float]:
    """What the seat gains by leading the city with no more gangsters, with one more, and so on up to its reserve."""
    worth = _chicago_worth(seen) if city.name == CHICAGO else _mean_worth(city.possible_rewards, seen)
    there, reserve = city.gangsters[seat].size, seen.seats[seat].experts + seen.seats[seat].occasionals
    kept = [_chance_to_keep(city, there + more, seen, seat) if worth > 0 else 1.0 for more in range(reserve + 1)]
    leading = leader(city.gangsters)
    # A city that a rival gets is a loss too, shared with the other rivals.
    stake = worth * (1 + 1 / (len(seen.seats) - 1))
    if leading is None:
        return [worth * chance for chance in kept]
    return [stake * (chance - kept[0] if leading == seat else chance) for chance in kept]


def _chance_to_keep(city: BossCity, size: int, seen: BossState, seat: int) -> float:
    chance = 1.0
    for rival in seen.order:
        gang, crew = seen.seats[rival], city.gangsters[rival]
        turns, reserve, needed = len(gang.backs), gang.experts + gang.occasionals, size + 1 - crew.size
        shut_out = (gang.banished and city.name == CINCINNATI) or not (gang.experts or crew.experts)
        if rival != seat and turns and not shut_out and 0 < needed <= reserve:
            chance *= 1 - BOLDNESS * (1 - needed / (reserve + 2)) * turns / (turns + 1)
    return chance


def _chicago_worth(seen: BossState) -> float:
    return sum(_likely_last_card(city, seen) for city in _left_of_chicago(seen)) / 2 - 0.25


def _likely_last_card(city: BossCity, seen: BossState) -> float:
    """The money on the card that will end up last under the city. Any card still in a hand may be that one."""
    held = [float(MONEY[card]) for card in seen.hand or () if CITY[card] == city.name]
    unseen = _mean([MONEY[card] for card in city.possible_rewards])
    held += [unseen] * (len(city.possible_rewards) - 1)
    return _mean(held) if held else MONEY[city.played[-1]]


def _merit_of_playing(card: str, seen: BossState, seat: int) -> float:
    """High for a card that misleads the table about its city, or that leaves Chicago as this seat would like it."""
    city = next(city for city in seen.cities if city.name == CITY[card])
    unplayed = (*city.possible_rewards, *(held for held in seen.hand or () if CITY[held] == city.name))
    truth = _mean_worth(city.possible_rewards, seen)
    before = _mean_worth(unplayed, seen)
    after = _mean_worth(tuple(other for other in unplayed if other != card), seen)
    merit = abs(after - truth) - abs(before - truth)
    owner = leader(next(city for city in seen.cities if city.name == CHICAGO).gangsters)
    if owner is not None and city in _left_of_chicago(seen):
        # A card played early is covered, so the high ones wait when Chicago is ours and go first when it is not.
        above_average = MONEY[card] - _mean([MONEY[other] for other in unplayed])
        merit += above_average * (-0.5 if owner == seat else 0.5)
    return merit


def _left_of_chicago(seen: BossState) -> list[BossCity]:
    return list(takewhile(lambda city: city.name != CHICAGO, seen.cities))


def _mean_worth(cards: Cards, seen: BossState) -> float:
    rounds = rounds_to_come(seen)
    return _mean([worth_of(card, rounds) for card in cards])


def worth_of(card: str, rounds: float) -> float:
    match FACE[card]:
        case "gun":
            return -EXPERT_FOR_A_ROUND * rounds - TIE_BREAK
        case "hospital" | "prison" as place:
            return -EXPERT_FOR_A_ROUND * min(rounds, ROUNDS_MISSED[place])
        case "banishment":
            return -EXPERT_FOR_A_ROUND * rounds / 2
        case _:
            return MONEY[card]


def rounds_to_come(seen: BossState) -> float:
    if seen.last_round or seen.round == len(POLICE):
        return 0
    return max(USUAL_ROUNDS - seen.round, 1 if len(seen.police) == seen.round else 0)


def _mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers)
