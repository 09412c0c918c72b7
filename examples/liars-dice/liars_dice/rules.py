from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from kifu import Action, Chance, Fact, IllegalMove, Options, Result, competition_ranks, replaced


class Rules(Options, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=5, description="How many dice each seat starts with.")] = 5
    ones_wild: Annotated[bool, Meta(description="Ones count as every face.")] = True


class Bid(Action, frozen=True, tag="bid"):
    count: Annotated[int, Meta(ge=1)]
    face: Annotated[int, Meta(ge=1, le=6)]


class Challenge(Action, frozen=True, tag="challenge"): ...


class Rolled(Fact, frozen=True, tag="rolled"):
    seat: int
    faces: tuple[int, ...]


class BidMade(Fact, frozen=True, tag="bid_made"):
    seat: int
    count: int
    face: int


class Challenged(Fact, frozen=True, tag="challenged"):
    seat: int
    cups: tuple[tuple[int, ...], ...]
    loser: int


Move = Bid | Challenge
Event = Rolled | BidMade | Challenged


class State(Struct, frozen=True):
    options: Rules
    cups: tuple[tuple[int, ...], ...]
    round: int = 1
    turn: int = 0
    bid: BidMade | None = None
    out: tuple[int, ...] = ()  # The seats with no dice, in the order that they lost their last.


def roll(round: int, dice: Sequence[int], chance: Chance) -> list[Event]:
    return [Rolled(seat, chance.roll(f"roll:{round}:{seat}", n), to=(seat,)) for seat, n in enumerate(dice) if n]


def matching(faces: Sequence[int], face: int, options: Rules) -> int:
    return sum(each == face or (each == 1 and options.ones_wild) for each in faces)


def refusal(state: State, action: Move) -> IllegalMove | None:
    if isinstance(action, Challenge):
        return None if state.bid else IllegalMove("nothing_to_challenge", "Nobody has bid in this round.")
    if action.count > sum(map(len, state.cups)):
        return IllegalMove("too_many_dice", "There are not that many dice in play.")
    if state.bid and (action.count, action.face) <= (state.bid.count, state.bid.face):
        return IllegalMove("bid_too_low", "Bid more dice, or as many of a higher face.")
    return None


def legal(state: State, seat: int) -> list[Move]:
    bids = [Bid(count + 1, face) for count in range(sum(map(len, state.cups))) for face in range(1, 7)]
    actions: list[Move] = [Challenge(), *bids]
    return [action for action in actions if not refusal(state, action)]


def decide(state: State, seat: int, action: Move, chance: Chance) -> list[Event]:
    if error := refusal(state, action):
        raise error
    if isinstance(action, Bid):
        return [BidMade(seat, action.count, action.face)]
    assert state.bid
    found = sum(matching(cup, state.bid.face, state.options) for cup in state.cups)
    challenged = Challenged(seat, state.cups, loser=seat if found >= state.bid.count else state.bid.seat)
    after = evolve(state, challenged)
    return [challenged] if result(after) else [challenged, *roll(after.round, list(map(len, after.cups)), chance)]


def evolve(state: State, fact: Event) -> State:
    match fact:
        case Rolled(seat, faces):
            return replace(state, cups=replaced(state.cups, seat, faces))
        case BidMade(seat):
            return replace(state, bid=fact, turn=first_with_dice(state.cups, seat + 1))
        case Challenged(loser=loser):
            cups = replaced(state.cups, loser, state.cups[loser][1:])
            out = state.out if cups[loser] else (*state.out, loser)
            return State(state.options, cups, state.round + 1, first_with_dice(cups, loser), out=out)


def first_with_dice(cups: Sequence[Sequence[int]], start: int) -> int:
    seats = [seat for seat, cup in enumerate(cups) if cup]
    return next((seat for seat in seats if seat >= start), seats[0])


def result(state: State) -> Result | None:
    if len(state.out) < len(state.cups) - 1:
        return None
    lasted = [state.out.index(seat) if seat in state.out else len(state.out) for seat in range(len(state.cups))]
    return Result("played_out", competition_ranks(lasted), scores=tuple(map(len, state.cups)))
