from collections.abc import Sequence

from msgspec import Struct

from kifu import Viewer, listed
from liars_dice.rules import BidMade, Challenged, Event, Rolled, State


class Cup(Struct, frozen=True):
    seat: int
    dice: int
    faces: tuple[int, ...] | None


class LastBid(Struct, frozen=True):
    seat: int
    count: int
    face: int


class Seen(Struct, frozen=True):
    cups: tuple[Cup, ...]
    last_bid: LastBid | None


def see(state: State, viewer: Viewer) -> Seen:
    cups = tuple(Cup(seat, len(cup), cup if viewer.sees(seat) else None) for seat, cup in enumerate(state.cups))
    bid = state.bid
    return Seen(cups, LastBid(bid.seat, bid.count, bid.face) if bid else None)


def tell(fact: Event, names: Sequence[str]) -> str:
    match fact:
        case Rolled(seat, faces):
            return f"{names[seat]} rolled {listed(list(map(str, faces)))}."
        case BidMade(seat, count, face):
            return f"{names[seat]} bid {count} of face {face}."
        case Challenged(seat, cups, loser):
            shown = listed([str(face) for cup in cups for face in cup])
            return f"{names[seat]} challenged. The dice were {shown}, so {names[loser]} lost a die."
