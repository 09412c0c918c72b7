"""Scores a round and ranks the seats at the end of the game."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from kifu import Result, competition_ranks
from kifu_boss.cards import CHICAGO, CITY, FACE, MONEY
from kifu_boss.facts import (
    Banished,
    ChicagoCounted,
    ExpertConfined,
    ExpertKilled,
    MoneyGained,
    RewardTurned,
    RoundEnded,
    ScoringFact,
)
from kifu_boss.state import EXPERTS, Boss, City, Crew

ROUNDS_MISSED = {"hospital": 1, "prison": 2}


def leader(gangsters: Sequence[Crew]) -> int | None:
    """The seat with the most gangsters in a city, or `None` if it is empty.

    There is never a tie, because a seat that sends gangsters must outnumber every rival.
    """
    sizes = [crew.size for crew in gangsters]
    return sizes.index(max(sizes)) if any(sizes) else None


def chicago_amount(cities: Sequence[City]) -> int:
    to_its_left = takewhile(lambda city: city.name != CHICAGO, cities)
    return sum(MONEY[city.played[-1]] for city in to_its_left if city.played) // 2


def score(game: Boss) -> Iterator[ScoringFact]:
    rewards = {CITY[card]: card for card in game.rewards}
    for city in game.cities:
        winner = leader(city.gangsters)
        if city.name == CHICAGO:
            amount = chicago_amount(game.cities)
            yield ChicagoCounted(amount, winner)
            if winner is not None:
                yield MoneyGained(winner, amount)
        else:
            yield RewardTurned(city.name, rewards[city.name], winner)
            if winner is not None:
                yield _effect(rewards[city.name], winner, game.round)
    yield RoundEnded(game.round)


def result(game: Boss) -> Result | None:
    if game.phase != "over":
        return None
    sort_keys = [(gang.money, gang.gained, EXPERTS - gang.killed + gang.occasionals) for gang in game.gangs]
    return Result("played_out", competition_ranks(sort_keys), tuple(gang.money for gang in game.gangs))


def _effect(reward: str, winner: int, this_round: int) -> ScoringFact:
    match FACE[reward]:
        case "gun":
            return ExpertKilled(winner)
        case "hospital" | "prison" as place:
            return ExpertConfined(winner, place, back_for=this_round + ROUNDS_MISSED[place] + 1)
        case "banishment":
            return Banished(winner)
        case _:
            return MoneyGained(winner, MONEY[reward])
