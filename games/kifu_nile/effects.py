"""The steps of Nile that ask nobody: drawing, the locust, floods, speculation's pay and harvests."""

from kifu import Chance
from kifu_nile import language as facts
from kifu_nile.cards import LOCUST, SHOWN, in_order, without
from kifu_nile.language import NileFact
from kifu_nile.state import Nile, evolve

DRAWN_A_TURN = 2
DRAWN_A_SPECULATION = 3


class Course:
    """The facts that follow from one action, each step seeing the position that the last one left.

    A deck that runs out is renewed at once if it can be, so between steps an empty deck is a spent one.
    """

    def __init__(self, game: Nile, chance: Chance) -> None:
        self._game = game
        self._chance = chance
        self._facts: list[NileFact] = []

    def tell(self, *told: NileFact) -> None:
        for fact in told:
            self._game = evolve(self._game, fact)
        self._facts += told

    def facts(self) -> list[NileFact]:
        return self._facts if self._game.deck else [*self._facts, facts.GameEnded()]

    def begin_turn(self, seat: int) -> None:
        self.tell(facts.TurnBegan(seat))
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
        """Cards that come off the deck with no locust or reshuffle between them are told as one draw."""
        while count and self._reach_a_card():
            run = self._game.deck[:count]
            if LOCUST in run:
                run = run[: run.index(LOCUST)]
            self.tell(facts.Drew(seat, len(run)), facts.CardsDrawn(seat, in_order(run), to=(seat,)))
            self._renew_deck()
            count -= len(run)

    def _flood(self) -> bool:
        """False if the locust spent the deck before a flood was turned."""
        if not self._reach_a_card():
            return False
        self.tell(facts.Flooded(self._game.deck[0]))
        self._renew_deck()
        return True

    def _reach_a_card(self) -> bool:
        """Lets the locust strike for as long as it is on top. False if the deck is spent."""
        while self._game.deck and self._game.deck[0] == LOCUST:
            most = max((field.size for field in self._game.fields), default=0)
            self.tell(facts.LocustStruck(tuple(field for field in self._game.fields if field.size == most)))
            self._renew_deck()
        return bool(self._game.deck)

    def _renew_deck(self) -> None:
        game = self._game
        if not game.deck and game.reshuffles_left and game.discards:
            deck = self._chance.shuffle(f"deck:{game.reshuffles_made + 1}", in_order(game.discards))
            self.tell(facts.Reshuffled(len(deck), game.reshuffles_left - 1), facts.DeckStacked(deck, to=()))

    def _settle(self, seat: int) -> None:
        if laid := self._game.speculations[seat]:
            won = tuple(card for card in laid if any(crop in self._game.flood for crop in SHOWN[card]))
            self.tell(facts.SpeculationSettled(seat, won, without(laid, won)))
            self.draw(seat, DRAWN_A_SPECULATION * len(won))

    def _harvest(self) -> None:
        for field in self._game.fields:
            if field.crop in self._game.flood:
                self.tell(facts.Harvested(field.seat, field.crop))
