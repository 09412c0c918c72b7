"""The whole state of a game of The Boss, and how each fact changes it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_boss import facts
from kifu_boss.cards import CHICAGO, CITY, Card, Cards, CityName, Police
from kifu_boss.facts import BossFact, DealFact, LapFact, ScoringFact
from kifu_boss.options import BossOptions

EXPERTS = 6
OCCASIONALS = 3

Phase = Literal["sending", "playing", "over"]


class Crew(Struct, frozen=True):
    """One seat's gangsters in one city."""

    experts: int = 0
    occasionals: int = 0

    @property
    def size(self) -> int:
        return self.experts + self.occasionals


class City(Struct, frozen=True):
    name: CityName
    gangsters: tuple[Crew, ...]
    played: Cards = ()


class Gang(Struct, frozen=True):
    """A seat's money and gangsters. `experts` and `occasionals` are in reserve, and `gained` is this round's money."""

    money: int = 0
    gained: int = 0
    experts: int = EXPERTS
    occasionals: int = OCCASIONALS
    away: tuple[int, ...] = ()
    killed: int = 0
    banished: bool = False

    @property
    def reserve(self) -> int:
        return self.experts + self.occasionals


class Outcome(Struct, frozen=True):
    """Who won a city in one round. `reward` is the city's card, or the amount that Chicago paid."""

    city: CityName
    reward: Card | int
    winner: int | None


class Boss(Struct, frozen=True):
    gangs: tuple[Gang, ...]
    hands: tuple[Cards, ...]
    police_pile: tuple[Police, ...] = ()
    police: tuple[Police, ...] = ()
    round: int = 0
    start_seat: int = 0
    cities: tuple[City, ...] = ()
    rewards: Cards = ()
    lap: int = 0
    order: tuple[int, ...] = ()
    turns_taken: int = 0
    phase: Phase = "sending"
    outcomes: tuple[Outcome, ...] = ()
    history: tuple[tuple[Outcome, ...], ...] = ()

    @property
    def seats(self) -> int:
        return len(self.gangs)

    def index_of(self, city: str) -> int | None:
        for index, candidate in enumerate(self.cities):
            if candidate.name == city:
                return index
        return None


def initial(seats: int, options: BossOptions) -> Boss:
    return Boss(gangs=(Gang(),) * seats, hands=((),) * seats)


def evolve(game: Boss, fact: BossFact) -> Boss:
    if isinstance(fact, LapFact):
        return _after_lap_fact(game, fact)
    if isinstance(fact, DealFact):
        return _after_deal_fact(game, fact)
    return _after_scoring_fact(game, fact)


def _after_deal_fact(game: Boss, fact: DealFact) -> Boss:
    match fact:
        case facts.PoliceShuffled(pile=pile):
            return replace(game, police_pile=pile)
        case facts.RoundBegan(round=number, start_seat=start_seat, cities=names):
            cities = tuple(City(name, (Crew(),) * game.seats) for name in names)
            gangs = tuple(replace(gang, gained=0) for gang in game.gangs)
            return replace(game, round=number, start_seat=start_seat, cities=cities, gangs=gangs)
        case facts.ExpertsReturned(seat=seat, experts=experts):
            gang = game.gangs[seat]
            return _with_gang(game, seat, replace(gang, experts=gang.experts + experts, away=gang.away[experts:]))
        case facts.RewardsHidden(cards=cards):
            return replace(game, rewards=cards)
        case facts.Dealt(seat=seat, cards=cards):
            return replace(game, hands=replaced(game.hands, seat, cards))
        case facts.BacksShown():
            return game


def _after_lap_fact(game: Boss, fact: LapFact) -> Boss:
    match fact:
        case facts.CardPlayed(seat=seat, card=card):
            hands = replaced(game.hands, seat, tuple([held for held in game.hands[seat] if held != card]))
            cities = [replace(c, played=(*c.played, card)) if c.name == CITY[card] else c for c in game.cities]
            return replace(game, hands=hands, cities=tuple(cities), turns_taken=game.turns_taken + 1, phase="sending")
        case facts.Sent(seat=seat, city=name, experts=experts, occasionals=occasionals):
            gang = game.gangs[seat]
            gang = replace(gang, experts=gang.experts - experts, occasionals=gang.occasionals - occasionals)
            cities = [_with_sent(city, fact) if city.name == name else city for city in game.cities]
            return replace(game, gangs=replaced(game.gangs, seat, gang), cities=tuple(cities), phase="playing")
        case facts.Held():
            return replace(game, phase="playing")
        case facts.LapBegan(lap=lap, order=order):
            return replace(game, lap=lap, order=order, turns_taken=0)
        case facts.PoliceTurned(card=card):
            return replace(game, police=(*game.police, card), police_pile=game.police_pile[1:])


def _after_scoring_fact(game: Boss, fact: ScoringFact) -> Boss:
    match fact:
        case facts.RewardTurned(city=city, card=card, winner=winner):
            return replace(game, outcomes=(*game.outcomes, Outcome(city, card, winner)))
        case facts.ChicagoCounted(amount=amount, winner=winner):
            return replace(game, outcomes=(*game.outcomes, Outcome(CHICAGO, amount, winner)))
        case facts.MoneyGained(seat=seat, amount=amount):
            gang = game.gangs[seat]
            return _with_gang(game, seat, replace(gang, money=gang.money + amount, gained=gang.gained + amount))
        case facts.ExpertKilled(seat=seat):
            return _with_gang(game, seat, replace(game.gangs[seat], killed=game.gangs[seat].killed + 1))
        case facts.ExpertConfined(seat=seat, back_for=back_for):
            away = tuple(sorted((*game.gangs[seat].away, back_for)))
            return _with_gang(game, seat, replace(game.gangs[seat], away=away))
        case facts.Banished(seat=seat):
            return _with_gang(game, seat, replace(game.gangs[seat], banished=True))
        case facts.RoundEnded():
            return _after_round(game)
        case facts.GameEnded():
            return replace(game, phase="over")


def _with_gang(game: Boss, seat: int, gang: Gang) -> Boss:
    return replace(game, gangs=replaced(game.gangs, seat, gang))


def _with_sent(city: City, sent: facts.Sent) -> City:
    present = city.gangsters[sent.seat]
    crew = Crew(present.experts + sent.experts, present.occasionals + sent.occasionals)
    return replace(city, gangsters=replaced(city.gangsters, sent.seat, crew))


def _after_round(game: Boss) -> Boss:
    # Occasionals left the reserve when they were sent, so emptying the cities removes them from the game.
    cities = tuple(replace(city, gangsters=(Crew(),) * game.seats) for city in game.cities)
    gangs = tuple(replace(gang, experts=EXPERTS - gang.killed - len(gang.away)) for gang in game.gangs)
    return replace(game, cities=cities, gangs=gangs, outcomes=(), history=(*game.history, game.outcomes))
