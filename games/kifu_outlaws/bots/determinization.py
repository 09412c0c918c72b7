"""Determinization for Outlaws: fills in the hidden pieces at random, consistently with all that one seat has seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from kifu import Generator
from kifu_outlaws import facts
from kifu_outlaws.bots.basic import OutlawsObservation
from kifu_outlaws.bots.beliefs import beliefs, clues_about
from kifu_outlaws.bots.column_sets import ColumnSets
from kifu_outlaws.bots.simulator import Pile, SimulatedSide, Simulator, cycle, take
from kifu_outlaws.bots.street_sampler import StreetSampler, history
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.pieces import FIRST_TOKENS, RESTART_TOKENS, SEATS, WIDTH, Characters, Token, Tokens, other
from kifu_outlaws.view import OutlawsCard, OutlawsSeat, SeenToken

_TOKEN_FACTS = frozenset(
    {facts.Looked, facts.TokenSeen, facts.Called, facts.TokenTaken, facts.Rearranged, facts.Restocked, facts.Restarted}
)


@dataclass
class _TrackedToken:
    """A token whose moves are tracked. `kind` is set once the bot's seat has seen it."""

    kind: Token | None = None
    seen_by: set[int] = field(default_factory=set)


class Sampler:
    """Draws determinizations for one observation, which must be of the acting phase."""

    def __init__(self, observation: OutlawsObservation) -> None:
        feed, view, seat, opponent = observation.feed(), observation.state, observation.seat, other(observation.seat)
        clues = [list(clues_about(owner, feed)) for owner in range(SEATS)]
        mine, theirs = history(clues[seat], view.seats[seat]), history(clues[opponent], view.seats[opponent])
        self.odds = beliefs(clues[opponent], opponent, view.seats[opponent])
        self._streets = StreetSampler(opponent, theirs, self.odds)
        self._tokens, self._unseen = _track_tokens(feed)
        self._me = _simulated_side(seat, view.seats[seat], mine.possible)
        self._opponent = _simulated_side(opponent, view.seats[opponent], theirs.possible)
        self._me.pile = [(token.kind or "hidden") if token else None for token in self._tokens]
        self._actions_left = view.actions_left or 0
        self._turns_left = observation.options.max_turns - (view.turn_number or 0) + 1

    @property
    def steps(self) -> int:
        """The search steps of all samples so far, as a measure of their work."""
        return self._streets.steps

    def sample(self, rng: Generator) -> Simulator:
        unseen = rng.sample(self._unseen, len(self._unseen))
        opponent = self._opponent.copy()
        opponent.street = self._streets.draw(rng)
        opponent.pile = self._their_pile(unseen)
        return Simulator(self._me.copy(), opponent, unseen, self._actions_left, self._turns_left)

    def _their_pile(self, unseen: list[Token]) -> Pile:
        """Returns the pile as the opponent knows it. A token that only it has seen takes its kind from `unseen`."""

        def as_known(token: _TrackedToken) -> SeenToken:
            return (token.kind or unseen.pop()) if self._opponent.seat in token.seen_by else "hidden"

        return [as_known(token) if token else None for token in self._tokens]


def _track_tokens(feed: Sequence[OutlawsFact]) -> tuple[list[_TrackedToken | None], list[Token]]:
    """Returns the tokens in the columns and then the stock, and the kinds of those that the bot has not seen."""
    pile, left = _laid(FIRST_TOKENS)
    for fact in [fact for fact in feed if type(fact) in _TOKEN_FACTS]:
        match fact:
            case facts.Looked() if token := pile[fact.column]:
                token.seen_by.add(fact.seat)
            case facts.TokenSeen() if token := pile[fact.column]:
                token.kind = fact.token
            case facts.Called() if token := pile[fact.column]:
                token.kind, token.seen_by = fact.found, set(range(SEATS))
            case facts.Rearranged():
                cycle(pile, fact.columns)
            case facts.Restocked():
                cycle(pile, (fact.column, WIDTH))
            case facts.TokenTaken():
                take(pile, fact.column)
                left[fact.token] -= 1
            case facts.Restarted():
                pile, left = _laid(RESTART_TOKENS)
    left.subtract(token.kind for token in pile if token and token.kind)
    return pile, list(left.elements())


def _laid(kinds: Tokens) -> tuple[list[_TrackedToken | None], Counter[Token]]:
    return [_TrackedToken() for _ in kinds], Counter(kinds)


def _simulated_side(seat: int, side: OutlawsSeat, possible: ColumnSets) -> SimulatedSide:
    return SimulatedSide(
        seat=seat,
        street=_named(side.street),
        saloon=_named(side.saloon),
        pile=[],
        possible=possible,
        ballots=side.ballots,
        bullets=side.bullets,
        handcuffs=side.handcuffs,
        cameras=side.cameras,
        under_camera=_named([card for card in side.street + side.saloon if card.camera]),
        bandit_jailed=any(card.jailed for card in side.street),
    )


def _named(cards: Sequence[OutlawsCard]) -> Characters:
    return tuple(card.character for card in cards if card.character)
