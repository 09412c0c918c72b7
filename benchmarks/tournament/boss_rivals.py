"""Players of The Boss in several styles. None uses the basic bot's rules of thumb, which the strong bot expects."""

from collections.abc import Callable, Iterable
from random import Random
from statistics import fmean

from kifu import best
from kifu_boss.actions import BossAction, Hold, Play, Send
from kifu_boss.bots.basic import BossObservation
from kifu_boss.bots.simulator import NOBODY, Determinization, Round
from kifu_boss.cards import CARDS_OF, CHICAGO, CITY, FACE, MONEY
from kifu_boss.rules import LAPS
from kifu_boss.scoring import leader

PENALTY = {"gun": -2.0, "prison": -1.2, "hospital": -0.7, "banishment": -0.5}
WORTH_HAVING = 1.0
SEARCHER_TRIALS = 400


class Board:
    """What the styles judge a position by."""

    def __init__(self, observation: BossObservation) -> None:
        state = self.state = observation.state
        self.seat, self.hand = observation.seat, state.hand or ()
        self.reserve = state.seats[self.seat].experts + state.seats[self.seat].occasionals
        self.sends = [action for action in observation.legal if isinstance(action, Send)]
        self.leaders = {city.name: leader(city.gangsters) for city in state.cities}
        self.worth, self.public_worth = {CHICAGO: float(state.chicago_amount)}, {CHICAGO: float(state.chicago_amount)}
        for city in state.cities:
            if city.name != CHICAGO:
                self.worth[city.name] = fmean(map(self.card_worth, city.possible_rewards))
                unplayed = [card for card in CARDS_OF[city.name] if card not in city.played]
                self.public_worth[city.name] = fmean(map(self.card_worth, unplayed))

    def card_worth(self, card: str) -> float:
        return MONEY[card] if self.state.last_round else PENALTY.get(FACE[card], MONEY[card])

    def targets(self, rating: Callable[[str], float] | None = None) -> list[str]:
        """The cities worth having that the seat does not lead, best first."""
        cities = [
            city for city, worth in self.worth.items() if worth >= WORTH_HAVING and self.leaders[city] != self.seat
        ]
        return sorted(cities, key=rating or self.worth.__getitem__, reverse=True)

    def send(self, cities: Iterable[str], spare: int = 0, *, occasionals: bool = False) -> BossAction:
        """Takes the first of the cities that it can, with up to `spare` more gangsters than that needs.

        Occasionals go only if asked for, or late in the game.
        """
        occasionals = occasionals or self.state.last_round or self.state.round >= 4
        for city in cities:
            if sends := [send for send in self.sends if send.city == city and (occasionals or not send.occasionals)]:
                wanted = min(map(_size, sends)) + spare
                return max((s for s in sends if _size(s) <= wanted), key=lambda send: (_size(send), send.experts))
        return Hold()

    def least_telling_card(self) -> Play:
        """The card that changes least what the others expect of its city."""
        return Play(min(self.hand, key=lambda card: abs(self.card_worth(card) - self.public_worth[CITY[card]])))


def _size(send: Send) -> int:
    return send.experts + send.occasionals


def sniper(observation: BossObservation, rng: Random) -> BossAction:
    """Waits for the last two laps, when most is known, and then splits its gang between the two best cities."""
    board, lap = Board(observation), observation.state.lap
    if observation.state.phase == "playing":
        return board.least_telling_card()
    if lap < LAPS - 1:
        return Hold()
    return board.send(board.targets(), spare=board.reserve if lap == LAPS else 2)


def spreader(observation: BossObservation, rng: Random) -> BossAction:
    """Takes as many cities as it can, as cheaply as it can, and plays its cards at random."""
    board = Board(observation)
    if observation.state.phase == "playing":
        return Play(rng.choice(board.hand))
    return board.send(board.targets(lambda city: board.worth[city] + 1.5 * (board.leaders[city] is None)))


def bully(observation: BossObservation, rng: Random) -> BossAction:
    """Goes where rivals have gone, the richest rival first, and spends its occasionals to outnumber them."""
    board = Board(observation)
    if observation.state.phase == "playing":
        return Play(max(board.hand, key=board.card_worth))

    def rating(city: str) -> float:
        rival = board.leaders[city]
        return board.worth[city] + (0 if rival is None else 2 + observation.state.seats[rival].money / 10)

    return board.send(board.targets(rating), spare=1, occasionals=True)


def bluffer(observation: BossObservation, rng: Random) -> BossAction:
    """Opens where a city looks better than it knows it to be, to draw rivals there, and then bids honestly."""
    board = Board(observation)
    if observation.state.phase == "playing":
        return Play(min(board.hand, key=board.card_worth))
    if observation.state.lap <= 2:
        baits = [c for c, worth in board.worth.items() if worth < board.public_worth[c] and board.leaders[c] is None]
        return board.send(sorted(baits, key=lambda city: board.worth[city] - board.public_worth[city]))
    return board.send(board.targets(), spare=observation.state.lap - 3)


def searcher(observation: BossObservation, rng: Random) -> BossAction:
    """Plays each choice out in deals drawn without inference, with every seat then seeing the rewards.

    It maximises its lead in money at the end of the round.
    """
    board, seat, state = Board(observation), observation.seat, observation.state
    public = Round.without_hidden_cards(state)
    occasional = 0.0 if state.last_round else 0.7

    def sample() -> tuple[Round, int]:
        unseen = {city.name: rng.sample(city.possible_rewards, len(city.possible_rewards)) for city in state.cities}
        hands = [
            board.hand if other == seat else tuple(unseen[back].pop() for back in gang.backs)
            for other, gang in enumerate(state.seats)
        ]
        rewards = tuple(unseen[name].pop() for name in public.names[:-1])
        return public.with_hidden_cards(Determinization(tuple(hands), rewards)), rng.getrandbits(32)

    def value(sampled: tuple[Round, int], action: BossAction) -> float:
        round, rollout_rng = sampled[0].copy(), Random(sampled[1])
        worths = [board.card_worth(card) for card in round.rewards]
        if isinstance(action, Send):
            round.send(round.names.index(action.city), action.experts, action.occasionals)
        round.play(action.card if isinstance(action, Play) else rollout_rng.choice(board.hand))
        while round.turns:
            _take_a_city(round, worths, rollout_rng)
            round.play(rollout_rng.choice(round.hands[round.turns[-1]]))
        gains = [occasional * left for left in round.occasionals]
        for winner, worth in zip(round.leaders, [*worths, round.chicago_amount()], strict=True):
            if winner != NOBODY:
                gains[winner] += worth
        return gains.pop(seat) - fmean(gains)

    fewest_occasionals = {(send.city, _size(send)): send for send in sorted(board.sends, key=lambda s: s.experts)}
    others = [action for action in observation.legal if not isinstance(action, Send)]
    return best([*others, *sorted(fewest_occasionals.values(), key=_size)], sample, value, SEARCHER_TRIALS)


def _take_a_city(round: Round, worths: list[float], rng: Random) -> None:
    """The searcher's guess at a turn: the seat takes a city that is good, as far as a noisy look tells it."""
    seat = round.turns[-1]
    looks = sorted(((worth + rng.uniform(-1.5, 1.5), city) for city, worth in enumerate(worths)), reverse=True)
    for look, city in looks:
        needed = max(round.crews[city]) + 1 - round.crews[city][seat]
        if look > 1.5 and round.leaders[city] != seat and needed <= round.experts[seat]:
            round.send(city, round.experts[seat] if len(round.hands[seat]) == 1 else needed, 0)
            return
