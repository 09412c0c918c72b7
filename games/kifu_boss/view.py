"""What each viewer sees of a game of The Boss, and a sentence for each fact."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from msgspec import Struct

from kifu import Viewer, counted, listed
from kifu_boss import facts
from kifu_boss.cards import (
    CARDS_OF,
    CHICAGO,
    FACE,
    Cards,
    CityName,
    Police,
    backs,
    card_title,
    city_title,
    ends_the_game,
)
from kifu_boss.facts import BossFact, DealFact, LapFact, ScoringFact
from kifu_boss.rules import LAPS
from kifu_boss.scoring import chicago_amount
from kifu_boss.state import Boss, City, Crew, Gang, Outcome, Phase

_COLOURS = {"gold": "gold", "silver": "silver", "both": "both gold and silver"}


class BossCity(Struct, frozen=True):
    """A city. `possible_rewards` lists the cards that could be its reward, as far as the viewer knows."""

    name: CityName
    played: Cards
    gangsters: tuple[Crew, ...]
    possible_rewards: Cards


class BossSeat(Struct, frozen=True):
    """What everyone sees of a seat.

    `experts` and `occasionals` are in reserve. `away` lists the round in which each confined expert returns.
    """

    money: int
    experts: int
    occasionals: int
    away: tuple[int, ...]
    killed: int
    banished: bool
    backs: tuple[CityName, ...]


class BossSecrets(Struct, frozen=True):
    """The hidden cards.

    `hands` has one item for each seat, `rewards` runs from left to right, and `police_pile` starts from the top.
    """

    hands: tuple[Cards, ...]
    rewards: Cards
    police_pile: tuple[Police, ...]


class BossState(Struct, frozen=True):
    round: int
    lap: int
    start_seat: int
    order: tuple[int, ...]
    phase: Phase
    cities: tuple[BossCity, ...]
    chicago_amount: int
    police: tuple[Police, ...]
    last_round: bool
    hand: Cards | None
    seats: tuple[BossSeat, ...]
    history: tuple[tuple[Outcome, ...], ...]
    secrets: BossSecrets | None


def see(game: Boss, viewer: Viewer) -> BossState:
    seen_in_hands = {*chain(*(hand for seat, hand in enumerate(game.hands) if viewer.sees(seat)))}
    return BossState(
        round=game.round,
        lap=game.lap,
        start_seat=game.start_seat,
        order=game.order,
        phase=game.phase,
        cities=tuple(_city(city, seen_in_hands) for city in game.cities),
        chicago_amount=chicago_amount(game.cities),
        police=game.police,
        last_round=ends_the_game(game.police),
        hand=viewer.own(game.hands),
        seats=tuple(map(_seat, game.gangs, game.hands)),
        history=game.history,
        secrets=BossSecrets(game.hands, game.rewards, game.police_pile) if viewer.sees_all else None,
    )


def tell(fact: BossFact, names: Sequence[str]) -> str:
    if isinstance(fact, LapFact):
        return _lap_sentence(fact, names)
    if isinstance(fact, DealFact):
        return _deal_sentence(fact, names)
    return _scoring_sentence(fact, names)


def _city(city: City, seen_in_hands: Collection[str]) -> BossCity:
    unseen = [card for card in CARDS_OF.get(city.name, ()) if card not in city.played and card not in seen_in_hands]
    return BossCity(city.name, city.played, city.gangsters, tuple(unseen))


def _seat(gang: Gang, hand: Cards) -> BossSeat:
    return BossSeat(gang.money, gang.experts, gang.occasionals, gang.away, gang.killed, gang.banished, backs(hand))


def _deal_sentence(fact: DealFact, names: Sequence[str]) -> str:
    match fact:
        case facts.PoliceShuffled(pile=pile):
            return f"The police cards were shuffled; from the top they are {listed(pile)}."
        case facts.RoundBegan(round=number, start_seat=seat, cities=cities):
            neighbour = city_title(cities[cities.index(CHICAGO) - 1])
            return f"Round {number} began, with Chicago to the right of {neighbour} and {names[seat]} to start."
        case facts.ExpertsReturned(seat=seat, experts=experts):
            return f"{names[seat]} got {counted(experts, 'expert')} back."
        case facts.RewardsHidden(cards=cards):
            return f"The rewards were laid face down: {listed([card_title(card) for card in cards])}."
        case facts.Dealt(seat=seat, cards=cards):
            return f"{names[seat]} was dealt {listed([card_title(card) for card in cards])}."
        case facts.BacksShown(seat=seat, backs=cities):
            held = [counted(number, f"{city_title(city)} card") for city, number in Counter(cities).items()]
            return f"{names[seat]} holds {listed(held)}."


def _lap_sentence(fact: LapFact, names: Sequence[str]) -> str:
    match fact:
        case facts.LapBegan(lap=lap, order=order) if lap == LAPS:
            return f"The last lap began, largest reserve first: {', then '.join(names[seat] for seat in order)}."
        case facts.LapBegan(lap=lap):
            return f"Lap {lap} began."
        case facts.Sent(seat=seat, city=city, experts=experts, occasionals=occasionals):
            crew = [counted(n, kind) for n, kind in ((experts, "expert"), (occasionals, "occasional")) if n]
            return f"{names[seat]} sent {listed(crew)} to {city_title(city)}."
        case facts.Held(seat=seat):
            return f"{names[seat]} sent nobody."
        case facts.CardPlayed(seat=seat, card=card):
            return f"{names[seat]} played {card_title(card)}."
        case facts.PoliceTurned(card=card, last_round=last_round):
            ending = ": that makes three of a colour, so this round is the last." if last_round else "."
            return f"The police card turned up is {_COLOURS[card]}{ending}"


def _scoring_sentence(fact: ScoringFact, names: Sequence[str]) -> str:
    match fact:
        case facts.RewardTurned(city=city, card=card, winner=winner):
            return f"{_winner(winner, names)} took {city_title(city)}, where the reward was {_face(card)}."
        case facts.ChicagoCounted(amount=amount, winner=winner):
            return f"{_winner(winner, names)} took Chicago, which was worth ${amount}."
        case facts.MoneyGained(seat=seat, amount=amount):
            return f"{names[seat]} gained {f'${amount}' if amount else 'nothing'}."
        case facts.ExpertKilled(seat=seat):
            return f"{names[seat]} lost an expert for good."
        case facts.ExpertConfined(seat=seat, place=place, back_for=back_for):
            return f"{names[seat]} has an expert in {place} until round {back_for} begins."
        case facts.Banished(seat=seat):
            return f"{names[seat]} was banished from Cincinnati."
        case facts.RoundEnded(round=number):
            return f"Round {number} ended: the experts left the cities, and any occasionals there left the game."
        case facts.GameEnded():
            return "The police have closed in, and the game is over."


def _winner(seat: int | None, names: Sequence[str]) -> str:
    return "Nobody" if seat is None else names[seat]


def _face(card: str) -> str:
    return f"${FACE[card]}" if FACE[card].isdigit() else f"the {FACE[card]} card"
