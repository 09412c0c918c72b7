"""The test kit of The Boss. `docs/testing-a-game.md` describes its parts."""

from collections.abc import Mapping
from itertools import chain, combinations
from random import Random

from kifu.testing import Position, Rigs, Story, TypedAction, swapped
from kifu_boss.cards import CHICAGO, CITIES_IN_USE, CITY, DECK, FACES, POLICE
from kifu_boss.facts import Dealt, Sent
from kifu_boss.state import Boss

OPTIONS: dict[str, int] = {}


def assert_conserved(position: Position[Boss]) -> None:
    """Every card, police card and gangster is in exactly one place."""
    game = position.state
    cards = chain(game.rewards, *game.hands, *(city.played for city in game.cities))
    assert sorted(cards) == sorted(card for card in DECK if CITY[card] in CITIES_IN_USE[game.seats])
    assert sorted(game.police + game.police_pile) == sorted(POLICE)
    for seat, gang in enumerate(game.gangs):
        in_cities = sum(city.gangsters[seat].experts for city in game.cities)
        assert gang.experts + in_cities + len(gang.away) + gang.killed == 6
        spent = sum(fact.occasionals for fact in position.facts if isinstance(fact, Sent) and fact.seat == seat)
        assert gang.occasionals + spent == 3
        assert min(gang.experts, gang.occasionals) >= 0


def any_action(position: Position[Boss], seat: int, rng: Random) -> TypedAction:
    """A well-shaped action, which may be illegal."""
    kind = rng.random()
    if kind < 0.1:
        return {"type": "hold"}
    if kind < 0.35:
        return {"type": "play", "card": rng.choice(rng.choice([position.state.hands[seat], DECK]))}
    experts, occasionals = rng.choices([0, 0, 0, 1, 1, 2, 3, 7], k=2)
    return {"type": "send", "city": rng.choice([*FACES, CHICAGO]), "experts": experts, "occasionals": occasionals}


def twin(story: Story[Boss], seat: int | None, rng: Random) -> Story[Boss] | None:
    """The story with one secret changed that `seat` may not know."""
    return rng.choice(SECRET_CHANGES)(story, seat, rng)


def another_reward(story: Story[Boss], seat: int | None, rng: Random) -> Story[Boss] | None:
    """A reward and another seat's unplayed card of that city have changed places. Both show the same back."""
    end = story.last()
    if not (held := list(chain(*_hands_hidden_from(seat, end.state)))):
        return None
    card = rng.choice(held)
    reward = next(reward for reward in end.state.rewards if CITY[reward] == CITY[card])
    on_top = {f"round:{end.state.round}:{CITY[card]}": lambda cards: swapped(cards, 0, cards.index(card))}
    return story.rigged({**on_top, **_redealt(end, {card: reward})})


def other_hands(story: Story[Boss], seat: int | None, rng: Random) -> Story[Boss] | None:
    """Two other seats were dealt each other's unplayed card of one city."""
    end = story.last()
    hands = combinations(_hands_hidden_from(seat, end.state), 2)
    if not (pairs := [(a, b) for one, other in hands for a in one for b in other if CITY[a] == CITY[b]]):
        return None
    a, b = rng.choice(pairs)
    return story.rigged(_redealt(end, {a: b, b: a}))


def another_police_pile(story: Story[Boss], seat: int | None, rng: Random) -> Story[Boss] | None:
    """The police cards that are still face down lie in another order."""
    game = story.last().state
    pile = (*game.police, *rng.sample(game.police_pile, len(game.police_pile)))
    return story.rigged({"police": lambda _: pile})


SECRET_CHANGES = (another_reward, other_hands, another_police_pile)


def _hands_hidden_from(seat: int | None, game: Boss) -> list[tuple[str, ...]]:
    return [hand for holder, hand in enumerate(game.hands) if holder != seat]


def _redealt(position: Position[Boss], instead: Mapping[str, str]) -> Rigs:
    """Rigs this round's deal so that each card in `instead` is replaced by the one that it maps to."""
    deals = [fact.cards for fact in position.facts if isinstance(fact, Dealt)][-position.state.seats :]
    return {f"round:{position.state.round}:deal": lambda _: [instead.get(card, card) for card in chain(*deals)]}
