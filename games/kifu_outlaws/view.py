"""The `state` of a view of Outlaws."""

from typing import Literal

from msgspec import Struct

from kifu import Viewer
from kifu_outlaws.pieces import Character, Characters, Token, Tokens
from kifu_outlaws.state import FaceDown, Outlaws, Phase, Side

SeenToken = Literal[Token, "hidden"]


class OutlawsCard(Struct, frozen=True):
    character: Character | None
    camera: bool
    jailed: bool


class OutlawsSeat(Struct, frozen=True):
    street: tuple[OutlawsCard, ...]
    saloon: tuple[OutlawsCard, ...]
    ballots: int
    bullets: int
    handcuffs: int
    cameras: int


class OutlawsSecrets(Struct, frozen=True):
    """The hidden pieces. `streets` and `saloons` have one item for each seat. The top of the stock comes first."""

    streets: tuple[Characters, ...]
    saloons: tuple[Characters, ...]
    tokens: tuple[Token | None, ...]
    stock: Tokens


class OutlawsState(Struct, frozen=True):
    phase: Phase
    turn: int | None
    turn_number: int | None
    actions_left: int | None
    tokens: tuple[SeenToken | None, ...]
    stock_size: int
    seats: tuple[OutlawsSeat, ...]
    secrets: OutlawsSecrets | None


def see(state: Outlaws, viewer: Viewer) -> OutlawsState:
    begun, over = state.phase != "arranging", state.phase == "over"
    return OutlawsState(
        phase=state.phase,
        turn=state.turn if begun else None,
        turn_number=state.turn_number if begun else None,
        actions_left=state.actions_left if begun else None,
        tokens=tuple([_token(token, viewer, over) if token else None for token in state.line]),
        stock_size=len(state.stock),
        seats=tuple([_seat(side, over or viewer.sees(seat), begun) for seat, side in enumerate(state.sides)]),
        secrets=_secrets(state) if viewer.sees_all else None,
    )


def _token(token: FaceDown, viewer: Viewer, over: bool) -> SeenToken:
    return token.kind if over or token.called or viewer.sees_all or viewer.seat in token.looked_at_by else "hidden"


def _seat(side: Side, known: bool, begun: bool) -> OutlawsSeat:
    street = tuple([_card(side, character, known) for character in side.street])
    saloon = tuple([_card(side, character, known or begun) for character in side.saloon])
    return OutlawsSeat(street, saloon, side.ballots, side.bullets, side.handcuffs, side.cameras)


def _card(side: Side, character: Character, known: bool) -> OutlawsCard:
    camera, jailed = character in side.under_camera, side.jailed(character)
    return OutlawsCard(character if known or camera or jailed else None, camera, jailed)


def _secrets(state: Outlaws) -> OutlawsSecrets:
    return OutlawsSecrets(
        streets=tuple(side.street for side in state.sides),
        saloons=tuple(side.saloon for side in state.sides),
        tokens=state.kinds(),
        stock=tuple(token.kind for token in state.stock),
    )
