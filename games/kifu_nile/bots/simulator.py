"""A fast, mutable simulator of Nile for rollouts. It does not check that actions are legal, and makes no facts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from kifu_nile.actions import Market, NileAction, Pass, Trade
from kifu_nile.cards import CROPS_ON_CARD, LOCUST, SPECULATIONS, Crops
from kifu_nile.effects import DRAWN_A_SPECULATION, DRAWN_A_TURN
from kifu_nile.view import NileSecrets, NileState

NOBODY = -1

# Floods, trades and end-of-turn draws take cards from different places in the deck, which is fair since it is shuffled.
# An extra trade then leaves later floods and draws unchanged, so two actions can be compared in far fewer samples.
TOP, MIDDLE, BOTTOM = 0.0, 0.5, 0.999


@dataclass(slots=True)
class Simulator:
    """A game with nothing hidden, which is over once its deck is empty.

    `hands`, `speculations`, `laid` and `storages` have one item for each seat.
    """

    shuffle: Callable[[list[str]], list[str]]
    turn: int
    reshuffles_left: int
    flood: Crops
    deck: list[str]
    discards: list[str]
    hands: list[dict[str, int]]
    """Crop cards only."""
    speculations: list[list[str]]
    """Speculation cards in hand."""
    laid: list[Sequence[str]]
    storages: list[dict[str, int]]
    owners: dict[str, int]
    sizes: dict[str, int]

    @classmethod
    def of(cls, view: NileState, secrets: NileSecrets, shuffle: Callable[[list[str]], list[str]]) -> Self:
        owners, sizes = dict.fromkeys(view.crops, NOBODY), dict.fromkeys(view.crops, 0)
        for owner, seat in enumerate(view.seats):
            for crop, size in seat.fields.items():
                owners[crop], sizes[crop] = owner, size
        return cls(
            shuffle=shuffle,
            turn=view.turn,
            reshuffles_left=view.reshuffles_left,
            flood=view.flood,
            deck=list(secrets.deck),
            discards=list(secrets.discards),
            hands=[{crop: hand.count(crop) for crop in view.crops} for hand in secrets.hands],
            speculations=[[card for card in hand if card in SPECULATIONS] for hand in secrets.hands],
            laid=[seat.speculation for seat in view.seats],
            storages=[{crop: storage.get(crop, 0) for crop in view.crops} for storage in secrets.storages],
            owners=owners,
            sizes=sizes,
        )

    def copy(self) -> Self:
        return type(self)(
            self.shuffle,
            self.turn,
            self.reshuffles_left,
            self.flood,
            self.deck.copy(),
            self.discards.copy(),
            [hand.copy() for hand in self.hands],
            [cards.copy() for cards in self.speculations],
            self.laid.copy(),
            [storage.copy() for storage in self.storages],
            self.owners.copy(),
            self.sizes.copy(),
        )

    def act(self, action: NileAction) -> None:
        if isinstance(action, Trade):
            self.trade(action)
        else:
            self.end_turn(() if isinstance(action, Pass) else action.cards)

    def trade(self, trade: Trade) -> None:
        for card in trade.hand:
            if card in SPECULATIONS:
                self.speculations[self.turn].remove(card)
            else:
                self.hands[self.turn][card] -= 1
        for crop in trade.storage:
            self.storages[self.turn][crop] -= 1
        self.discards += trade.hand + trade.storage
        if isinstance(trade, Market):
            self._draw(self.turn, 1, MIDDLE)
        elif self._flood(MIDDLE):
            self._harvest()

    def end_turn(self, cards: Sequence[str]) -> None:
        """Plants the crops or lays the speculation cards, or passes if there are none. Then begins the next turn."""
        seat = self.turn
        for card in cards:
            if card in SPECULATIONS:
                self.speculations[seat].remove(card)
                self.laid[seat] = cards
                continue
            if self.owners[card] != seat:
                self._clear(card)
                self.owners[card] = seat
            self.sizes[card] += 1
            self.hands[seat][card] -= 1
        self._draw(seat, DRAWN_A_TURN, BOTTOM)
        if self.deck:
            self.turn = (seat + 1) % len(self.hands)
            if self._flood(TOP):
                if self.laid[seat]:
                    self._settle(seat)
                self._harvest()

    def _draw(self, seat: int, count: int, place: float) -> None:
        for _ in range(count):
            if not (card := self._take(place)):
                return
            if card in SPECULATIONS:
                self.speculations[seat].append(card)
            else:
                self.hands[seat][card] += 1
            if not self.deck:
                self._renew_deck()

    def _flood(self, place: float) -> bool:
        if not (card := self._take(place)):
            return False
        self.flood = CROPS_ON_CARD[card]
        self.discards.append(card)
        if not self.deck:
            self._renew_deck()
        return True

    def _take(self, place: float) -> str | None:
        """Removes a card from a place in the deck, first resolving the locust if it is there."""
        while deck := self.deck:
            if (card := deck.pop(int(place * len(deck)))) != LOCUST:
                return card
            most = max(self.sizes.values())
            for crop, size in self.sizes.items():
                if size == most:
                    self._clear(crop)
            self.discards.append(LOCUST)
            if not self.deck:
                self._renew_deck()
        return None

    def _renew_deck(self) -> None:
        if self.reshuffles_left and self.discards:
            self.deck, self.discards = self.shuffle(self.discards), []
            self.reshuffles_left -= 1

    def _settle(self, seat: int) -> None:
        laid, self.laid[seat] = self.laid[seat], ()
        self.discards += laid
        won = [card for card in laid if not set(CROPS_ON_CARD[card]).isdisjoint(self.flood)]
        self._draw(seat, DRAWN_A_SPECULATION * len(won), MIDDLE)

    def _harvest(self) -> None:
        for crop in self.flood:
            if self.sizes[crop]:
                self.storages[self.owners[crop]][crop] += 1
                self.sizes[crop] -= 1
                if not self.sizes[crop]:
                    self.owners[crop] = NOBODY

    def _clear(self, crop: str) -> None:
        self.discards += [crop] * self.sizes[crop]
        self.owners[crop], self.sizes[crop] = NOBODY, 0
