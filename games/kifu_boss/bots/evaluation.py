"""Evaluates the end of a simulated round as one seat's chance of winning the game."""

from collections import Counter
from itertools import permutations

from kifu_boss.bots.arithmetic import approximate_exp
from kifu_boss.bots.basic import EXPERT_WORTH_PER_ROUND, worth_of
from kifu_boss.bots.simulator import NOBODY, Round
from kifu_boss.cards import DECK, POLICE, Police, ends_the_game
from kifu_boss.view import BossState

# Each of these has one item for each number of rounds to come.
UNUSED_OCCASIONAL_WORTH = (0.0, 0.6, 0.8, 0.9, 0.95)
LEAD_SCALE = (0.6, 2.6, 3.6, 4.4, 5.0)  # the lead in money that makes the odds of winning e to 1
REWARD_WORTH = tuple({card: worth_of(card, rounds) for card in DECK} for rounds in range(len(POLICE)))

TIE_BREAK_WORTH = 0.5


class Evaluator:
    """Evaluates the round that is open in `state`, averaging over the orders of the face-down police cards."""

    def __init__(self, state: BossState, seat: int) -> None:
        self._seat = seat
        self._outlooks = [
            (rounds, chance, [gang.money - EXPERT_WORTH_PER_ROUND * rounds * gang.killed for gang in state.seats])
            for rounds, chance in chances_of_rounds_to_come(state).items()
        ]

    def win_chance(self, round: Round) -> float:
        """The seat's chance of winning, as a softmax of every seat's projected money."""
        expected, chicago_amount = 0.0, round.chicago_amount()
        for rounds, chance, money in self._outlooks:
            gains, scale = _gains(round, rounds, chicago_amount), LEAD_SCALE[rounds]
            own, odds = money[self._seat] + gains[self._seat], 1.0
            for seat, gain in enumerate(gains):
                if seat != self._seat:
                    odds += approximate_exp((money[seat] + gain - own) / scale)
            expected += chance / odds
        return expected


def chances_of_rounds_to_come(state: BossState) -> dict[int, float]:
    """The probability of each number of rounds that could follow this one."""
    face_down = list(POLICE)
    for card in state.police:
        face_down.remove(card)
    orders = Counter(_rounds_after(state.round, state.police + pile) for pile in permutations(face_down))
    return {rounds: count / orders.total() for rounds, count in orders.items()}


def _rounds_after(this_round: int, police: tuple[Police, ...]) -> int:
    return next(last for last in range(this_round, len(police) + 1) if ends_the_game(police[:last])) - this_round


def _gains(round: Round, rounds: int, chicago_amount: int) -> list[float]:
    """Each seat's gain from the round, including what its gangsters can earn later or the game's tie-break."""
    worth, occasional = REWARD_WORTH[rounds], UNUSED_OCCASIONAL_WORTH[rounds]
    gains = [occasional * unused for unused in round.occasionals]
    for reward, winner in zip(round.rewards, round.leaders, strict=False):
        if winner != NOBODY:
            gains[winner] += worth[reward]
    if (chicago_leader := round.leaders[-1]) != NOBODY:
        gains[chicago_leader] += chicago_amount
    if rounds:
        return gains
    most = max(gains)
    return [gain + TIE_BREAK_WORTH * (gain == most) for gain in gains]
