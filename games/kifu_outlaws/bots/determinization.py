"""Whole games imagined from one seat's sight, in keeping with all that it has seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from kifu_outlaws import facts
from kifu_outlaws.bots.basic import OutlawsSight
from kifu_outlaws.bots.duel import Duel, Gang, Pile, cycle, take
from kifu_outlaws.bots.memory import Clue, whereabouts
from kifu_outlaws.bots.suspicion import Suspicion
from kifu_outlaws.bots.trail import Streets, trail
from kifu_outlaws.facts import OutlawsFact
from kifu_outlaws.pieces import FIRST_TOKENS, RESTART_TOKENS, SEATS, WIDTH, Characters, Token, Tokens, other
from kifu_outlaws.view import OutlawsCard, OutlawsSeat

_TOKEN_NEWS = frozenset(
    {facts.Looked, facts.TokenSeen, facts.Called, facts.TokenTaken, facts.Rearranged, facts.Restocked, facts.Restarted}
)


@dataclass
class _Followed:
    """A token, followed wherever it goes. Its `kind` is given once our seat has seen it."""

    kind: Token | None = None
    seen_by: set[int] = field(default_factory=set)


class Worlds:
    """For a seat whose turn it is to act."""

    def __init__(self, sight: OutlawsSight) -> None:
        feed, seen, seat, foe = sight.feed(), sight.state, sight.seat, other(sight.seat)
        clues = _clues(feed)
        mine, theirs = trail(clues[seat], seen.seats[seat]), trail(clues[foe], seen.seats[foe])
        self.odds = whereabouts(clues[foe], foe, seen.seats[foe])
        self._streets = Streets(foe, theirs, self.odds)
        self._tokens, self._unseen = _follow_tokens(feed)
        self._me, self._foe = (
            _gang(seat, seen.seats[seat], mine.suspected),
            _gang(foe, seen.seats[foe], theirs.suspected),
        )
        self._me.pile = [(token.kind or "hidden") if token else None for token in self._tokens]
        self._actions_left = seen.actions_left or 0
        self._turns_left = sight.options.max_turns - (seen.turn_number or 0) + 1

    def sample(self, dice: Random) -> Duel:
        unseen = dice.sample(self._unseen, len(self._unseen))
        foe = self._foe.copy()
        foe.street = self._streets.draw(dice)
        foe.pile = self._their_pile(unseen)
        return Duel(self._me.copy(), foe, unseen, self._actions_left, self._turns_left)

    def _their_pile(self, unseen: list[Token]) -> Pile:
        """Each token that only they have seen takes its kind from `unseen`."""
        return [
            None if token is None else (token.kind or unseen.pop()) if self._foe.seat in token.seen_by else "hidden"
            for token in self._tokens
        ]


def _clues(feed: Sequence[OutlawsFact]) -> list[list[Clue]]:
    """For each seat, what everyone has been told of its characters."""
    clues: list[list[Clue]] = [[] for _ in range(SEATS)]
    for fact in feed:
        if isinstance(fact, Clue) and fact.to is None:
            clues[other(fact.seat) if type(fact) is facts.Lured else fact.seat].append(fact)
    return clues


def _follow_tokens(feed: Sequence[OutlawsFact]) -> tuple[list[_Followed | None], list[Token]]:
    """The columns and then the stock, and the kinds of those among them that our seat has not seen."""
    pile, left = _laid(FIRST_TOKENS)
    for fact in [fact for fact in feed if type(fact) in _TOKEN_NEWS]:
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


def _laid(kinds: Tokens) -> tuple[list[_Followed | None], Counter[Token]]:
    return [_Followed() for _ in kinds], Counter(kinds)


def _gang(seat: int, side: OutlawsSeat, suspected: Suspicion) -> Gang:
    return Gang(
        seat=seat,
        street=_named(side.street),
        saloon=_named(side.saloon),
        pile=[],
        suspected=suspected,
        ballots=side.ballots,
        bullets=side.bullets,
        handcuffs=side.handcuffs,
        cameras=side.cameras,
        under_camera=_named([card for card in side.street + side.saloon if card.camera]),
        bandit_jailed=any(card.jailed for card in side.street),
    )


def _named(cards: Sequence[OutlawsCard]) -> Characters:
    return tuple(card.character for card in cards if card.character)
