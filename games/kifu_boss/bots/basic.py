"""The basic bot of The Boss, which values each city by the cards that could be its reward. Worths are in money."""

from collections.abc import Sequence
from itertools import takewhile
from math import fsum
from random import Random

from kifu import Observation
from kifu_boss.actions import BossAction, Hold, Play, Send
from kifu_boss.bots.arithmetic import mean
from kifu_boss.cards import CHICAGO, CINCINNATI, CITY, FACE, MONEY, POLICE, Cards
from kifu_boss.facts import BossFact
from kifu_boss.options import BossOptions
from kifu_boss.rules import LAPS
from kifu_boss.scoring import ROUNDS_MISSED, leader
from kifu_boss.view import BossCity, BossState

BossObservation = Observation[BossState, BossOptions, BossAction, BossFact]

EXPECTED_ROUNDS = 4.5
EXPERT_WORTH_PER_ROUND = 0.6
EXPERT_WORTH_PER_TURN = 0.12
OCCASIONAL_WORTH_PER_ROUND = 0.25
TIE_BREAK = 0.01
TAKEOVER_CHANCE = 0.8
"""The chance that a rival takes over a city, if it has many turns left and needs few of its gangsters."""


def choose(observation: BossObservation, rng: Random) -> BossAction:
    state, seat = observation.state, observation.seat
    if state.phase == "playing":
        return Play(max(state.hand or (), key=lambda card: _card_rating(card, state, seat)))
    return _best_send(state, seat, [action for action in observation.legal if isinstance(action, Send)])


def _best_send(state: BossState, seat: int, sends: Sequence[Send]) -> Send | Hold:
    gains = {city.name: _gains(city, state, seat) for city in state.cities}
    expert = EXPERT_WORTH_PER_TURN * (LAPS - state.lap) + TIE_BREAK
    occasional = expert + OCCASIONAL_WORTH_PER_ROUND * rounds_to_come(state) + TIE_BREAK

    def profit(send: Send) -> float:
        cost = send.experts * expert + send.occasionals * occasional
        return gains[send.city][send.experts + send.occasionals] - cost

    best = max(sends, key=profit, default=None)
    return best if best and profit(best) > 0 else Hold()


def _gains(city: BossCity, state: BossState, seat: int) -> list[float]:
    """The seat's expected gain from leading the city, for each number of gangsters that it could add, from none."""
    worth = _chicago_worth(state) if city.name == CHICAGO else _mean_worth(city.possible_rewards, state)
    present, reserve = city.gangsters[seat].size, state.seats[seat].experts + state.seats[seat].occasionals
    keep_chance = [
        _chance_to_keep(city, present + more, state, seat) if worth > 0 else 1.0 for more in range(reserve + 1)
    ]
    leading = leader(city.gangsters)
    # Taking a city from a rival also denies it the reward, which counts for less the more rivals there are.
    stake = worth * (1 + 1 / (len(state.seats) - 1))
    if leading is None:
        return [worth * chance for chance in keep_chance]
    return [stake * (chance - keep_chance[0] if leading == seat else chance) for chance in keep_chance]


def _chance_to_keep(city: BossCity, size: int, state: BossState, seat: int) -> float:
    """Estimate the chance that no rival outnumbers `size` gangsters in the city before the round ends."""
    chance = 1.0
    for rival in state.order:
        gang, crew = state.seats[rival], city.gangsters[rival]
        turns, reserve, needed = len(gang.backs), gang.experts + gang.occasionals, size + 1 - crew.size
        shut_out = (gang.banished and city.name == CINCINNATI) or not (gang.experts or crew.experts)
        if rival != seat and turns and not shut_out and 0 < needed <= reserve:
            chance *= 1 - TAKEOVER_CHANCE * (1 - needed / (reserve + 2)) * turns / (turns + 1)
    return chance


def _chicago_worth(state: BossState) -> float:
    return fsum(_likely_last_card(city, state) for city in _left_of_chicago(state)) / 2 - 0.25


def _likely_last_card(city: BossCity, state: BossState) -> float:
    """The expected money on the last card played under the city, if each card still in a hand is as likely."""
    held = [float(MONEY[card]) for card in state.hand or () if CITY[card] == city.name]
    unseen = mean([MONEY[card] for card in city.possible_rewards])
    held += [unseen] * (len(city.possible_rewards) - 1)
    return mean(held) if held else MONEY[city.played[-1]]


def _card_rating(card: str, state: BossState, seat: int) -> float:
    """Rate a card to play: higher if it misleads the other seats about its city, or helps the seat at Chicago."""
    city = next(city for city in state.cities if city.name == CITY[card])
    unplayed = (*city.possible_rewards, *(held for held in state.hand or () if CITY[held] == city.name))
    expected = _mean_worth(city.possible_rewards, state)
    before = _mean_worth(unplayed, state)
    after = _mean_worth(tuple(other for other in unplayed if other != card), state)
    rating = abs(after - expected) - abs(before - expected)
    chicago_leader = leader(next(city for city in state.cities if city.name == CHICAGO).gangsters)
    if chicago_leader is not None and city in _left_of_chicago(state):
        # Only a city's last card pays Chicago, so play high cards late if this seat leads Chicago, and else early.
        above_average = MONEY[card] - mean([MONEY[other] for other in unplayed])
        rating += above_average * (-0.5 if chicago_leader == seat else 0.5)
    return rating


def _left_of_chicago(state: BossState) -> list[BossCity]:
    return list(takewhile(lambda city: city.name != CHICAGO, state.cities))


def _mean_worth(cards: Cards, state: BossState) -> float:
    rounds = rounds_to_come(state)
    return mean([worth_of(card, rounds) for card in cards])


def worth_of(card: str, rounds: float) -> float:
    """What winning this reward is worth in money, with `rounds` rounds still to come."""
    match FACE[card]:
        case "gun":
            return -EXPERT_WORTH_PER_ROUND * rounds - TIE_BREAK
        case "hospital" | "prison" as place:
            return -EXPERT_WORTH_PER_ROUND * min(rounds, ROUNDS_MISSED[place])
        case "banishment":
            return -EXPERT_WORTH_PER_ROUND * rounds / 2
        case _:
            return MONEY[card]


def rounds_to_come(state: BossState) -> float:
    """Estimate how many rounds will follow this one."""
    if state.last_round or state.round == len(POLICE):
        return 0
    return max(EXPECTED_ROUNDS - state.round, 1 if len(state.police) == state.round else 0)
