"""The `state` of a view of Nile: what one viewer may know."""

from collections import Counter

from msgspec import Struct

from kifu import Viewer
from kifu_nile.cards import Cards, Crop, Crops, in_order
from kifu_nile.state import Nile


class NileSeat(Struct, frozen=True):
    hand_size: int
    storage_size: int
    fields: dict[Crop, int]
    speculation: Cards


class NileSecrets(Struct, frozen=True):
    """The hidden cards. `hands` and `storages` have one item for each seat. The deck is top card first."""

    hands: tuple[Cards, ...]
    storages: tuple[dict[Crop, int], ...]
    deck: Cards
    discards: Cards


class NileState(Struct, frozen=True):
    turn: int
    crops: Crops
    flood: Crops
    deck_size: int
    discard_size: int
    reshuffles_left: int
    hand: Cards | None
    storage: dict[Crop, int] | None
    seats: tuple[NileSeat, ...]
    secrets: NileSecrets | None


def see(state: Nile, viewer: Viewer) -> NileState:
    storage = viewer.own(state.storages)
    return NileState(
        turn=state.turn,
        crops=state.crops,
        flood=state.flood,
        deck_size=len(state.deck),
        discard_size=len(state.discards),
        reshuffles_left=state.reshuffles_left,
        hand=viewer.own(state.hands),
        storage=None if storage is None else _tally(storage),
        seats=tuple(_seat(state, seat) for seat in range(len(state.hands))),
        secrets=_secrets(state) if viewer.sees_all else None,
    )


def _seat(state: Nile, seat: int) -> NileSeat:
    fields = {field.crop: field.size for field in state.fields if field.seat == seat}
    return NileSeat(len(state.hands[seat]), len(state.storages[seat]), fields, state.speculations[seat])


def _secrets(state: Nile) -> NileSecrets:
    return NileSecrets(state.hands, tuple(map(_tally, state.storages)), state.deck, in_order(state.discards))


def _tally(cards: Cards) -> dict[str, int]:
    return dict(Counter(cards))
