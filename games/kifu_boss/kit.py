"""What the conformance suite needs to know about The Boss."""

from itertools import chain, combinations

from kifu.testing import swapped
from kifu_boss.cards import CHICAGO, CITIES_IN_USE, CITY, DECK, FACES, POLICE
from kifu_boss.facts import Dealt, Sent

OPTIONS = {}


def assert_conserved(position):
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


def any_action(position, seat, dice):
    kind = dice.random()
    if kind < 0.1:
        return {"type": "hold"}
    if kind < 0.35:
        return {"type": "play", "card": dice.choice(dice.choice([position.state.hands[seat], DECK]))}
    experts, occasionals = dice.choices([0, 0, 0, 1, 1, 2, 3, 7], k=2)
    return {"type": "send", "city": dice.choice([*FACES, CHICAGO]), "experts": experts, "occasionals": occasionals}


def twin(story, seat, dice):
    return dice.choice(SECRET_CHANGES)(story, seat, dice)


def another_reward(story, seat, dice):
    """A reward and another seat's unplayed card of that city have changed places. Both show the same back."""
    end = story.end()
    if not (held := list(chain(*_hands_hidden_from(seat, end.state)))):
        return None
    card = dice.choice(held)
    reward = next(reward for reward in end.state.rewards if CITY[reward] == CITY[card])
    on_top = {f"round:{end.state.round}:{CITY[card]}": lambda cards: swapped(cards, 0, cards.index(card))}
    return story.rigged(on_top | _redealt(end, {card: reward}))


def other_hands(story, seat, dice):
    """Two other seats were dealt each other's unplayed card of one city."""
    end = story.end()
    hands = combinations(_hands_hidden_from(seat, end.state), 2)
    if not (pairs := [(a, b) for one, other in hands for a in one for b in other if CITY[a] == CITY[b]]):
        return None
    a, b = dice.choice(pairs)
    return story.rigged(_redealt(end, {a: b, b: a}))


def another_police_pile(story, seat, dice):
    """The police cards that are still face down lie in another order."""
    game = story.end().state
    pile = (*game.police, *dice.sample(game.police_pile, len(game.police_pile)))
    return story.rigged({"police": lambda _: pile})


SECRET_CHANGES = (another_reward, other_hands, another_police_pile)


def _hands_hidden_from(seat, game):
    return [hand for holder, hand in enumerate(game.hands) if holder != seat]


def _redealt(position, instead):
    deals = [fact.cards for fact in position.facts if isinstance(fact, Dealt)][-position.state.seats :]
    return {f"round:{position.state.round}:deal": lambda _: [instead.get(card, card) for card in chain(*deals)]}
