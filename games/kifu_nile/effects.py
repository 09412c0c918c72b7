"""The automatic steps of Nile: draws, the locust, floods, the payout of speculations, and harvests."""

from kifu import Chance
from kifu_nile import facts
from kifu_nile.cards import CROPS_ON_CARD, LOCUST, in_order, without
from kifu_nile.facts import NileFact
from kifu_nile.state import Nile, evolve

DRAWN_A_TURN = 2
DRAWN_A_SPECULATION = 3


class Effects:
    """Collects the facts that follow from one action, applying each so that the next step sees the new state.

    An empty deck is reshuffled at once if the rules allow it. So between steps, an empty deck means the game is over.
    """

    def __init__(self, state: Nile, chance: Chance) -> None:
        self._game = state
        self._chance = chance
        self._facts: list[NileFact] = []

    def emit(self, *new: NileFact) -> None:
        """Applies the facts to the state, and adds them to those collected."""
        for fact in new:
            self._game = evolve(self._game, fact)
        self._facts += new

    def facts(self) -> list[NileFact]:
        """Returns the collected facts, followed by `GameEnded` if the deck is empty."""
        return self._facts if self._game.deck else [*self._facts, facts.GameEnded()]

    def begin_turn(self, seat: int) -> None:
        self.emit(facts.TurnBegan(seat))
        if self._flood():
            self._settle((seat - 1) % len(self._game.hands))
            self._harvest()

    def end_turn(self, seat: int) -> None:
        self.draw(seat, DRAWN_A_TURN)
        if self._game.deck:
            self.begin_turn((seat + 1) % len(self._game.hands))

    def flood_again(self) -> None:
        if self._flood():
            self._harvest()

    def draw(self, seat: int, count: int) -> None:
        """Draws cards for a seat. Cards with no locust or reshuffle between them are emitted as one draw."""
        while count and self._resolve_locust():
            run = self._game.deck[:count]
            if LOCUST in run:
                run = run[: run.index(LOCUST)]
            self.emit(facts.Drew(seat, len(run)), facts.CardsDrawn(seat, in_order(run), to=(seat,)))
            self._renew_deck()
            count -= len(run)

    def _flood(self) -> bool:
        """Turns a flood card. Returns false if the locust was the last card, so that none could be turned."""
        if not self._resolve_locust():
            return False
        self.emit(facts.Flooded(self._game.deck[0]))
        self._renew_deck()
        return True

    def _resolve_locust(self) -> bool:
        """Lets the locust strike for as long as it is the top card. Returns false if no card is left."""
        while self._game.deck and self._game.deck[0] == LOCUST:
            most = max((field.size for field in self._game.fields), default=0)
            self.emit(facts.LocustStruck(tuple(field for field in self._game.fields if field.size == most)))
            self._renew_deck()
        return bool(self._game.deck)

    def _renew_deck(self) -> None:
        state = self._game
        if not state.deck and state.reshuffles_left and state.discards:
            deck = self._chance.shuffle(f"deck:{state.reshuffles_made + 1}", in_order(state.discards))
            self.emit(facts.Reshuffled(len(deck), state.reshuffles_left - 1), facts.DeckStacked(deck, to=()))

    def _settle(self, seat: int) -> None:
        if laid := self._game.speculations[seat]:
            won = tuple(card for card in laid if any(crop in self._game.flood for crop in CROPS_ON_CARD[card]))
            self.emit(facts.SpeculationSettled(seat, won, without(laid, won)))
            self.draw(seat, DRAWN_A_SPECULATION * len(won))

    def _harvest(self) -> None:
        for field in self._game.fields:
            if field.crop in self._game.flood:
                self.emit(facts.Harvested(field.seat, field.crop))
