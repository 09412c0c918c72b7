"""Small correct games of many shapes. None has a kit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from kifu import Action, Fact, Game, IllegalMove, Options, Result, competition_ranks, replaced


class Pick(Action, frozen=True, tag="pick"):
    number: Annotated[int, Meta(ge=0, le=9)]


class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: tuple[int, ...]


class AllDealt(Fact, frozen=True, tag="all_dealt"):
    hands: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...]


class Drew(Fact, frozen=True, tag="drew"):
    seat: int
    card: int


class Stocked(Fact, frozen=True, tag="stocked"):
    cards: tuple[int, ...]


class Announced(Fact, frozen=True, tag="announced"):
    value: int | str


class Peeked(Fact, frozen=True, tag="peeked"):
    cards: tuple[int, ...]


class Picked(Fact, frozen=True, tag="picked"):
    seat: int
    number: int
    cards: tuple[int, ...] = ()


class Revealed(Fact, frozen=True, tag="revealed"):
    hands: tuple[tuple[int, ...], ...]


class Rules(Options, frozen=True):
    lowest_wins: bool = False
    length: Literal["short", "long"] = "short"


class Table(Struct, frozen=True):
    options: Rules
    hands: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...] = ()
    picks: tuple[int, ...] = ()
    shown: tuple[tuple[int, ...], ...] = ()


def evolve(state, fact):
    match fact:
        case Dealt(seat, cards):
            return replace(state, hands=replaced(state.hands, seat, cards))
        case AllDealt(hands, stock):
            return replace(state, hands=hands, stock=stock)
        case Drew(seat, card):
            return replace(state, hands=replaced(state.hands, seat, (*state.hands[seat], card)))
        case Stocked(cards):
            return replace(state, stock=cards)
        case Picked(_, number):
            return replace(state, picks=(*state.picks, number))
        case Revealed(hands):
            return replace(state, shown=hands)
    return state


def turn(state):
    return len(state.picks) % len(state.hands)


def result(state):
    if len(state.picks) < len(state.hands) * (3 if state.options.length == "short" else 4):
        return None
    totals = tuple(map(sum, state.hands))
    return Result("counted", competition_ranks([-n if state.options.lowest_wins else n for n in totals]), totals)


def decide(state, seat, action, chance):
    if action.number > 2:
        raise IllegalMove("too_high", "Pick 0, 1 or 2.")
    return [Picked(seat, action.number)]


def see(state, viewer):
    return {"hand": viewer.own(state.hands), "picks": state.picks}


def cut(seats, chance):
    """A hand of two for each seat, and the rest of 40 cards."""
    deck = chance.shuffle("deck", range(10, 50))
    return tuple(tuple(sorted(deck[2 * seat : 2 * seat + 2])) for seat in range(seats)), deck[2 * seats :]


def cards(audience=lambda seat, seats: (seat,)):
    def start(seats, options, chance):
        hands, stock = cut(seats, chance)
        return [
            *(Dealt(seat, hand, to=audience(seat, seats)) for seat, hand in enumerate(hands)),
            Stocked(stock, to=()),
        ]

    return start


def rolled(seats, chance, round_number=0, public=False):
    cups = [chance.roll(f"{round_number}:{seat}", 3) for seat in range(seats)]
    return [Dealt(seat, cup, to=None if public else (seat,)) for seat, cup in enumerate(cups)]


def dice(seats, options, chance):
    return rolled(seats, chance)


def one_fact(seats, options, chance):
    return [AllDealt(*cut(seats, chance), to=())]


def setting_aside(seats, options, chance):
    """One card is hidden and the rest are all dealt, so another hidden card changes every hand."""
    aside = chance.below("aside", 40) + 10
    rest = chance.shuffle(f"rest:{aside}", [card for card in range(10, 50) if card != aside])
    return [Stocked((aside,), to=()), *(Dealt(seat, rest[seat::seats], to=(seat,)) for seat in range(seats))]


def no_deal(seats, options, chance):
    return []


def and_then(start, more):
    """A `start` that adds the facts that `more` makes of the hands."""

    def longer(seats, options, chance):
        facts = start(seats, options, chance)
        return [*facts, *more([fact.cards for fact in facts if isinstance(fact, Dealt)])]

    return longer


def game(**changes):
    """Each seat is dealt two hidden cards, and picks a number three times. `changes` replace parts of that."""
    ended = changes.get("result", result)
    declared = {
        "id": "small",
        "title": "Small",
        "seat_counts": range(2, 4),
        "options": Rules,
        "actions": Pick,
        "facts": Dealt | AllDealt | Drew | Stocked | Announced | Peeked | Picked | Revealed,
        "codes": ("too_high",),
        "initial": lambda seats, options: Table(options, ((),) * seats),
        "start": cards(),
        "decide": decide,
        "evolve": evolve,
        "waiting": lambda state: () if ended(state) else (turn(state),),
        "legal": lambda state, seat: map(Pick, range(3)),
        "result": result,
        "see": see,
    }
    return Game(**declared | changes)


def rounds(reveal, public=False):
    """A `decide` in which each round ends with new dice, after a public reveal if `reveal`."""

    def decide_round(state, seat, action, chance):
        facts, seats = decide(state, seat, action, chance), len(state.hands)
        if seat < seats - 1:
            return facts
        return [*facts, *[Revealed(state.hands)] * reveal, *rolled(seats, chance, len(state.picks), public)]

    return decide_round


def rolling_in_turn(public=False):
    """A `decide` in which a seat's first move rolls its one hidden die."""

    def roll(state, seat, action, chance):
        facts = decide(state, seat, action, chance)
        if state.hands[seat]:
            return facts
        return [*facts, Dealt(seat, (chance.below(f"die:{seat}", 6),), to=None if public else (seat,))]

    return roll


def simultaneous(public=False, **changes):
    """Every seat picks at once and in secret. The game ends when all have."""

    def pick(state, seat, action, chance):
        decide(state, seat, action, chance)
        return [Dealt(seat, (action.number,), to=None if public else (seat,))]

    declared = {
        "start": no_deal,
        "decide": pick,
        "waiting": lambda state: tuple(seat for seat, hand in enumerate(state.hands) if not hand),
        "result": lambda state: Result("shown", competition_ranks(state.hands), None) if all(state.hands) else None,
        "see": lambda state, viewer: {"picks": state.hands if all(state.hands) else viewer.own(state.hands)},
    }
    return game(**declared | changes)


def showing(extra):
    """A `see` that adds a field."""
    return lambda state, viewer: see(state, viewer) | {"extra": extra(state, viewer)}


def drawing_face_up(state, seat, action, chance):
    card = chance.below(f"card:{len(state.picks)}", 100)
    return [*decide(state, seat, action, chance), Drew(seat, card)]


def lowest_leads(state):
    first = state.hands.index(min(state.hands))
    return () if result(state) else ((first + len(state.picks)) % len(state.hands),)


def others(seat, seats):
    return tuple(other for other in range(seats) if other != seat)


def bot(observation, rng):
    return rng.choice(observation.legal)


CORRECT = {
    "hidden cards": game(),
    "hidden dice": game(start=dice),
    "one move": game(result=lambda state: Result("picked", (1,) * len(state.hands), None) if state.picks else None),
    "one seat": game(seat_counts=range(1, 2)),
    "many turns in a row": game(waiting=lambda state: () if result(state) else (len(state.picks) // 4,)),
    "no luck": game(start=no_deal),
    "perfect information": game(start=cards(lambda *_: None), see=showing(lambda state, _: state.hands)),
    "simultaneous": simultaneous(),
    "reveal in the feed": game(start=dice, decide=rounds(reveal=True)),
    "reveal in both": game(start=dice, decide=rounds(reveal=True), see=showing(lambda state, _: state.shown)),
    "reveal in the view": game(see=showing(lambda state, _: state.hands if len(state.picks) > 3 else None)),
    "dealt by a move": game(start=no_deal, decide=rolling_in_turn()),
    "shown once all have rolled": game(
        start=no_deal, decide=rolling_in_turn(), see=showing(lambda state, _: all(state.hands) and state.hands)
    ),
    "top of the stock in view": game(see=showing(lambda state, _: state.stock[0])),
    "a card set aside, then a new shuffle": game(start=setting_aside, see=showing(lambda *_: tuple(range(10, 50)))),
    "one fact for nobody": game(start=one_fact, see=showing(lambda state, _: state.stock[0])),
    "a card face up": game(
        start=and_then(cards(), lambda hands: [Announced(hand[0]) for hand in hands]),
        see=showing(lambda state, _: [hand[0] for hand in state.hands]),
    ),
    "a total announced": game(start=and_then(dice, lambda hands: [Announced(sum(map(sum, hands)))])),
    "lowest card leads": game(waiting=lowest_leads, see=showing(lambda state, _: lowest_leads(state))),
    "all hands but your own": game(
        start=cards(others),
        see=lambda state, viewer: [hand for seat, hand in enumerate(state.hands) if viewer.seat not in (seat, None)],
    ),
    "a look at another hand": game(start=and_then(cards(), lambda hands: [Peeked(hands[1], to=(0,))])),
    "cards drawn face up": game(decide=drawing_face_up),
    "some actions unlisted": game(legal=lambda state, seat: [Pick(0)], lists_all=lambda state, seat: False),
}

WITH_EVERY_PART = game(basic_bot=bot, strong_bot=bot, draw=lambda state, names, you: f"{names}: {state['picks']}")
BY_HASH = game(decide=lambda *move: [*decide(*move), Announced(" ".join(set("abcdefgh")))])
