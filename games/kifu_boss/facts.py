"""The facts that record a game of The Boss."""

from typing import Literal

from kifu import Fact
from kifu_boss.cards import Card, Cards, CityName, Police

Confinement = Literal["hospital", "prison"]


class PoliceShuffled(Fact, frozen=True, tag="police_shuffled"):
    """The police cards were shuffled. `pile` lists them from the top."""

    pile: tuple[Police, ...]


class RoundBegan(Fact, frozen=True, tag="round_began"):
    """A round began. `cities` lists the row from left to right, including Chicago."""

    round: int
    start_seat: int
    cities: tuple[CityName, ...]


class ExpertsReturned(Fact, frozen=True, tag="experts_returned"):
    """A seat's experts came back from hospital or prison."""

    seat: int
    experts: int


class RewardsHidden(Fact, frozen=True, tag="rewards_hidden"):
    cards: Cards


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: Cards


class BacksShown(Fact, frozen=True, tag="backs_shown"):
    """Everyone saw the backs of a seat's cards, which show the city of each."""

    seat: int
    backs: tuple[CityName, ...]


class LapBegan(Fact, frozen=True, tag="lap_began"):
    """A lap began. `order` lists the seats in the order of their turns."""

    lap: int
    order: tuple[int, ...]


class Sent(Fact, frozen=True, tag="sent"):
    seat: int
    city: CityName
    experts: int
    occasionals: int


class Held(Fact, frozen=True, tag="held"):
    seat: int


class CardPlayed(Fact, frozen=True, tag="card_played"):
    seat: int
    card: Card


class PoliceTurned(Fact, frozen=True, tag="police_turned"):
    card: Police
    last_round: bool


class RewardTurned(Fact, frozen=True, tag="reward_turned"):
    """A city's reward was turned face up. If the city has a winner, the next fact is the effect on that seat."""

    city: CityName
    card: Card
    winner: int | None


class ChicagoCounted(Fact, frozen=True, tag="chicago_counted"):
    amount: int
    winner: int | None


class MoneyGained(Fact, frozen=True, tag="money_gained"):
    seat: int
    amount: int


class ExpertKilled(Fact, frozen=True, tag="expert_killed"):
    seat: int


class ExpertConfined(Fact, frozen=True, tag="expert_confined"):
    """An expert went to hospital or prison. `back_for` is the first round in which it can be sent again."""

    seat: int
    place: Confinement
    back_for: int


class Banished(Fact, frozen=True, tag="banished"):
    """A seat was banished from Cincinnati."""

    seat: int


class RoundEnded(Fact, frozen=True, tag="round_ended"):
    """A round ended. The experts in the cities returned to reserve, and the occasionals there left the game."""

    round: int


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


DealFact = PoliceShuffled | RoundBegan | ExpertsReturned | RewardsHidden | Dealt | BacksShown
LapFact = LapBegan | Sent | Held | CardPlayed | PoliceTurned
ScoringFact = (
    RewardTurned | ChicagoCounted | MoneyGained | ExpertKilled | ExpertConfined | Banished | RoundEnded | GameEnded
)
BossFact = DealFact | LapFact | ScoringFact
