"""The small game with one mistake each, by the rule that must catch it."""

import sys
from itertools import count
from types import SimpleNamespace

from msgspec.structs import replace

from kifu import IllegalMove, Result
from tests.kifu.testing import small_games as small
from tests.kifu.testing.small_games import Announced, Pick, Picked, and_then, cards, decide, game, showing

CALLS = count()


def also(more):
    """A `decide` that adds the facts of `more(state, seat, chance)`."""
    return lambda state, seat, action, chance: [*decide(state, seat, action, chance), *more(state, seat, chance)]


def ending(ranks):
    return game(result=lambda state: small.result(state) and Result("counted", ranks(len(state.hands)), None))


def evolve_in_place(state, fact):
    if isinstance(fact, Picked):
        state.picks.append(fact.number)
        return state
    return small.evolve(state, fact)


def refuse_with_a_secret(state, seat, action, chance):
    if action.number > 2:
        raise IllegalMove("too_high", f"The next seat holds {state.hands[seat - 1]}.")
    return decide(state, seat, action, chance)


def by_the_next_hand(state, seat):
    return [Pick(0), Pick(1 + state.hands[seat - 1][0] % 2)]


def see_a_number(state, viewer) -> int:
    return "none"


def nothing_is_picked(position):
    assert not position.state.picks


def twin_with_another_deal(story, seat, rng):
    return story.rigged({"deck": lambda deck: deck[::-1]}) if seat is None else None


def too_high(observation, rng):
    return Pick(5)


def all_hands(state, viewer):
    return state.hands


def not_all_listed(state, seat):
    return False


BROKEN = {
    "loads": {
        "bot": game(basic_bot="no_such_module:bot"),
        "drawing": game(draw="no_such_module:draw"),
        "kit": game(kit="no_such_module"),
    },
    "no-errors": {
        "see": game(see=lambda state, viewer: state.hands[viewer.seat]),
        "unlisted action": game(decide=lambda state, seat, action, chance: [Picked(seat, (0, 1, 2)[action.number])]),
        "no facts returned": game(decide=lambda *move: None),
        "exit": game(tell=lambda fact, names: sys.exit(0)),
    },
    "ends": {"no result": game(result=lambda state: None, evolve=lambda state, fact: state)},
    "immutable": {
        "a list": game(
            initial=lambda seats, options: small.Table(options, ((),) * seats, picks=[]), evolve=evolve_in_place
        )
    },
    "repeatable": {"a counter": game(decide=also(lambda *_: [Announced(next(CALLS))]))},
    "hash-seed": {"a set": small.BY_HASH},
    "labels": {"one label": game(decide=also(lambda state, seat, chance: [Announced(chance.below("die", 6))]))},
    "waiting": {
        "no such seat": game(waiting=lambda state: (7,)),
        "after the result": game(waiting=lambda state: (0,)),
        "nobody": game(waiting=lambda state: ()),
    },
    "result": {"from zero": ending(lambda seats: tuple(range(seats))), "too few": ending(lambda seats: (1,))},
    "has-move": {"stuck": game(legal=lambda state, seat: [] if state.picks else [Pick(0)])},
    "legal-form": {
        "twice": game(legal=lambda state, seat: map(Pick, (0, 1, 2, 2))),
        "out of range": game(legal=lambda state, seat: map(Pick, range(-1, 3))),
    },
    "legal-accepted": {"too high": game(legal=lambda state, seat: map(Pick, range(4)))},
    "unlisted-refused": {"too few listed": game(legal=lambda state, seat: map(Pick, range(2)))},
    "codes": {"undeclared": game(codes=("too_low",))},
    "open-decision": {
        "shrinking": small.simultaneous(
            legal=lambda state, seat: map(Pick, range(3 - any(state.hands))), lists_all=not_all_listed
        )
    },
    "facts": {
        "a list": game(decide=also(lambda *_: [small.Peeked([1])])),
        "no such seat": game(decide=also(lambda *_: [Announced(1, to=(9,))])),
    },
    "sentences": {"a number": game(tell=lambda fact, names: 3)},
    "views": {"not JSON": game(see=lambda state, viewer: object()), "not as annotated": game(see=see_a_number)},
    "drawing": {"raises": game(draw=lambda state, names, you: names[you])},
    "bot-legal": {
        "basic": game(basic_bot=too_high),
        "strong": game(strong_bot=too_high),
    },
    "bot-repeatable": {"a counter": game(basic_bot=lambda observation, rng: Pick(next(CALLS) % 3))},
    "secret-view": {
        "the whole state": game(see=lambda state, viewer: state),
        "all cards": game(see=showing(all_hands)),
        "all dice": game(start=small.dice, see=showing(all_hands)),
        "to a spectator": game(see=lambda state, viewer: viewer.own(state.hands) or state.hands),
        "the next hand": game(see=showing(lambda state, viewer: viewer.own(state.hands[1:] + state.hands[:1]))),
        "the mover's hand": game(see=showing(lambda state, _: state.hands[small.turn(state)])),
        "a total": game(start=small.dice, see=showing(lambda state, _: sum(map(sum, state.hands)))),
        "the stock": game(see=showing(lambda state, _: state.stock)),
        "one fact, whole state": game(start=small.one_fact, see=lambda state, viewer: state),
        "one fact, only hands": game(start=small.one_fact, see=all_hands),
        "one fact, own and all hands": game(start=small.one_fact, see=showing(all_hands)),
        "dealt by a move": game(start=small.no_deal, decide=small.rolling_in_turn(), see=showing(all_hands)),
        "a simultaneous pick": small.simultaneous(see=all_hands),
    },
    "secret-feed": {
        "public cards": game(start=cards(lambda *_: None)),
        "public dice": game(start=lambda seats, options, chance: small.rolled(seats, chance, public=True)),
        "the wrong seat": game(start=cards(lambda seat, seats: ((seat + 1) % seats,))),
        "every seat": game(start=cards(lambda seat, seats: tuple(range(seats)))),
        "a public stock order": game(
            start=lambda seats, options, chance: [replace(small.one_fact(seats, options, chance)[0], to=None)]
        ),
        "a sentence": game(start=and_then(cards(), lambda hands: [Announced(f"Seat 0 has {hands[0][0]}.")])),
        "in other words": game(start=and_then(small.dice, lambda hands: [Announced(bytes(hands[0]).hex())])),
        "a later round": game(start=small.dice, decide=small.rounds(reveal=True, public=True)),
        "dealt by a move": game(start=small.no_deal, decide=small.rolling_in_turn(public=True)),
        "with each move": game(
            decide=lambda state, seat, *move: [replace(decide(state, seat, *move)[0], cards=state.hands[seat])]
        ),
        "a simultaneous pick": small.simultaneous(public=True),
    },
    "secret-legal": {"another hand": game(legal=by_the_next_hand, lists_all=not_all_listed)},
    "secret-refusal": {"quoted": game(decide=refuse_with_a_secret)},
    "kit-options": {"unknown": game(kit=SimpleNamespace(OPTIONS={"rounds": 1}))},
    "kit-conserved": {"fails": game(kit=SimpleNamespace(assert_conserved=nothing_is_picked))},
    "kit-twins": {
        "shown in mid-game": game(
            see=showing(lambda state, _: state.hands if state.picks else None),
            kit=SimpleNamespace(twin=twin_with_another_deal),
        )
    },
}
