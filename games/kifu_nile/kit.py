"""What the conformance suite needs to know about Nile."""

from collections import Counter
from itertools import chain, combinations

from kifu.testing import swapped
from kifu_nile.actions import Trade
from kifu_nile.cards import CROPS, CROPS_ON_CARD
from kifu_nile.facts import DeckStacked, Drew, Flooded, LocustStruck

OPTIONS = {"reshuffles": 2}


def assert_conserved(position):
    game = position.state
    crops = CROPS[: {5: 6, 6: 7}.get(len(game.hands), 5)]
    planted = ([field.crop] * field.size for field in game.fields)
    cards = chain(game.deck, game.discards, *game.hands, *game.storages, *game.speculations, *planted)
    assert Counter(cards) == Counter([*crops * 14, *map("+".join, combinations(crops, 2)), "locust"])
    assert len({field.crop for field in game.fields if field.size > 0}) == len(game.fields)


def any_action(position, seat, dice):
    def some(held, count):
        if dice.random() < 0.15 or not held:
            return dice.choices(list(CROPS_ON_CARD), k=count)
        return dice.sample(held, min(count, len(held)))

    hand, storage = position.state.hands[seat], position.state.storages[seat]
    kind = dice.choice(["market", "offering", "plant", "plant", "plant", "speculate", "pass"])
    if kind == "pass":
        return {"type": kind}
    if kind in ("market", "offering"):
        return {"type": kind, "hand": some(hand, dice.randrange(3)), "storage": some(storage, dice.randrange(3))}
    fitting = [card for card in hand if ("+" in card) == (kind == "speculate")]
    return {"type": kind, "cards": some(dice.choice([hand, fitting, fitting]), dice.choice([1, 2, 2, 3]))}


def twin(story, seat, dice):
    """A seat may not know the deck, nor what another holds, drew, stores or paid."""
    other = dice.choice(SECRET_CHANGES)(story, seat, dice)
    # The result shows how much of each storage is left.
    return other if other and other.end() and other.end().result == story.end().result else None


def hands_swapped(story, seat, dice):
    """Two other seats were dealt each other's card."""
    others = [other for other in range(story.seats) if other != seat]
    if len(others) < 2:
        return None
    one, another = (5 * other + dice.randrange(5) for other in dice.sample(others, 2))
    return story.rigged({"deal": lambda cards: swapped(cards, one, another)})


def deck_reordered(story, seat, dice):
    """The cards still to be drawn, the locust too, lie in the opposite order."""
    label, _, takers = _current_deck(story)
    return story.rigged({label: lambda deck: deck[: len(takers)] + deck[len(takers) :][::-1]})


def another_draw(story, seat, dice):
    """A card that another seat drew changes places with one that a third drew, or that is still in the deck."""
    label, deck, takers = _current_deck(story)
    drawn = [place for place, taker in enumerate(takers) if taker not in (seat, "everyone")]
    undrawn = [place for place in range(len(takers), len(deck)) if deck[place] != "locust"]
    if not drawn:
        return None
    one, another = dice.choice(drawn), dice.choice(drawn + undrawn)
    return story.rigged({label: lambda deck: swapped(deck, one, another)})


def another_payment(story, seat, dice):
    """Another seat paid other cards, as many of them from hand. A reshuffle since then would bring them to light."""
    positions = list(story.positions())
    trades = [
        (index, payer, paid)
        for index, (payer, paid) in enumerate(story.moves)
        if payer != seat
        and isinstance(paid, Trade)
        and positions[index].state.reshuffles_left == positions[-1].state.reshuffles_left
    ]
    if not trades:
        return None
    index, payer, paid = dice.choice(trades[-3:])
    game = positions[index].state
    hand, storage = dice.sample(game.hands[payer], len(paid.hand)), dice.sample(game.storages[payer], len(paid.storage))
    return story.with_move(index, type(paid)(hand, storage).stored())


SECRET_CHANGES = (hands_swapped, deck_reordered, another_draw, another_payment)


def _current_deck(story):
    """Its shuffle's label, its cards, and who saw each of those that have left it."""
    decks, takers = [], []
    for fact in story.end().facts:
        match fact:
            case DeckStacked(cards=cards):
                decks, takers = [*decks, cards], []
            case Drew(seat=taker, count=count):
                takers += [taker] * count
            case Flooded() | LocustStruck():
                takers.append("everyone")
    return f"deck:{len(decks) - 1}", decks[-1], takers
