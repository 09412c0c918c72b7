"""The options, actions and facts of The Boss."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu import Action, Fact, Options
from kifu_boss.cards import Card, Cards, CityName, Police

Count = Annotated[int, Meta(ge=0)]
Confinement = Literal["hospital", "prison"]


class BossOptions(Options, frozen=True):
    """The Boss has none."""


class Send(Action, frozen=True, tag="send"):
    city: CityName
    experts: Count = 0
    occasionals: Count = 0


class Hold(Action, frozen=True, tag="hold"):
    pass


class Play(Action, frozen=True, tag="play"):
    card: Card


BossAction = Send | Hold | Play


class PoliceShuffled(Fact, frozen=True, tag="police_shuffled"):
    """`pile` is top first."""

    pile: tuple[Police, ...]


class RoundBegan(Fact, frozen=True, tag="round_began"):
    """`cities` is the row, left to right, with Chicago in its place."""

    round: int
    start_seat: int
    cities: tuple[CityName, ...]


class ExpertsReturned(Fact, frozen=True, tag="experts_returned"):
    """From hospital or prison."""

    seat: int
    experts: int


class RewardsHidden(Fact, frozen=True, tag="rewards_hidden"):
    cards: Cards


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: Cards


class BacksShown(Fact, frozen=True, tag="backs_shown"):
    """What everyone sees of a deal: the city of each card."""

    seat: int
    backs: tuple[CityName, ...]


class LapBegan(Fact, frozen=True, tag="lap_began"):
    """`order` is the seats, as they take their turns."""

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
    """What the card does to its winner is the next fact."""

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
    """`back_for` is the first round in which the expert can be sent again."""

    seat: int
    place: Confinement
    back_for: int


class Banished(Fact, frozen=True, tag="banished"):
    """From Cincinnati."""

    seat: int


class RoundEnded(Fact, frozen=True, tag="round_ended"):
    """The experts in the cities return to reserve, and the occasionals there leave the game."""

    round: int


class GameEnded(Fact, frozen=True, tag="game_ended"):
    pass


DealFact = PoliceShuffled | RoundBegan | ExpertsReturned | RewardsHidden | Dealt | BacksShown
LapFact = LapBegan | Sent | Held | CardPlayed | PoliceTurned
ScoringFact = (
    RewardTurned | ChicagoCounted | MoneyGained | ExpertKilled | ExpertConfined | Banished | RoundEnded | GameEnded
)
BossFact = DealFact | LapFact | ScoringFact
