"""The state of a game of Outlaws, and how each fact changes it."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_outlaws import facts
from kifu_outlaws.facts import OutlawsFact, Victory
from kifu_outlaws.options import OutlawsOptions
from kifu_outlaws.pieces import SEATS, Character, Characters, Columns, Token, in_order, other

T = TypeVar("T")

Phase = Literal["arranging", "acting", "defending", "over"]


class FaceDown(Struct, frozen=True):
    """A token in a column or the stock, with a record of who has seen it."""

    kind: Token
    looked_at_by: tuple[int, ...] = ()
    called: bool = False


class Side(Struct, frozen=True):
    """One seat's characters and holdings."""

    street: Characters = ()
    saloon: Characters = ()
    ballots: int = 0
    bullets: int = 1
    handcuffs: int = 1
    cameras: int = 3
    under_camera: Characters = ()
    bandit_jailed: bool = False
    arranged: bool = False

    def jailed(self, character: Character) -> bool:
        return self.bandit_jailed and character == "bandit"

    def face_up(self, character: Character) -> bool:
        return character in self.under_camera or self.jailed(character)


class Outlaws(Struct, frozen=True):
    """The whole state of a game. `turn`, `turn_number` and `actions_left` mean nothing while arranging."""

    max_turns: int
    phase: Phase = "arranging"
    sides: tuple[Side, ...] = (Side(),) * SEATS
    line: tuple[FaceDown | None, ...] = ()
    stock: tuple[FaceDown, ...] = ()
    turn: int = 0
    turn_number: int = 0
    actions_left: int = 0
    restarts: int = 0
    winner: int | None = None
    victory: Victory | None = None

    def kinds(self) -> tuple[Token | None, ...]:
        """Returns the kind of the token in each column, whoever has seen it."""
        return tuple(token.kind if token else None for token in self.line)

    def token_at(self, column: int) -> FaceDown:
        token = self.line[column]
        assert token, "only a column that holds a token is looked at, called or restocked"
        return token


def initial(seats: int, options: OutlawsOptions) -> Outlaws:
    return Outlaws(options.max_turns)


def evolve(state: Outlaws, fact: OutlawsFact) -> Outlaws:
    if isinstance(fact, facts.FeedOnlyFact):
        return state
    if isinstance(fact, facts.ProgressFact):
        return _progress(state, fact)
    if isinstance(fact, facts.LayoutFact):
        return _layout(state, fact)
    if isinstance(fact, facts.LineFact):
        return _line(state, fact)
    return _ability(state, fact)


def _progress(state: Outlaws, fact: facts.ProgressFact) -> Outlaws:
    match fact:
        case facts.OneActionLeft():
            return replace(state, actions_left=1)
        case facts.TurnBegan(seat=seat, turn_number=number):
            return replace(state, phase="acting", turn=seat, turn_number=number, actions_left=2)
        case facts.Arranged(seat=seat):
            return _with(state, seat, arranged=True)
        case facts.Restarted(restart=restart):
            return replace(state, restarts=restart)
        case facts.GameWon(seat=seat, reason=reason):
            return replace(state, phase="over", winner=seat, victory=reason)
        case facts.GameDrawn():
            return replace(state, phase="over")


def _layout(state: Outlaws, fact: facts.LayoutFact) -> Outlaws:
    seat = fact.seat
    side = state.sides[seat]
    match fact:
        case facts.Swapped(columns=columns):
            return _with(state, seat, street=_cycled(side.street, columns))
        case facts.SaloonVisited(came_out=came_out, went_in=went_in):
            return _with(state, seat, saloon=in_order([went_in if who == came_out else who for who in side.saloon]))
        case facts.PlacesTaken(columns=columns, street=street):
            return _with(
                state, seat, street=replaced(replaced(side.street, columns[0], street[0]), columns[1], street[1])
            )
        case facts.Lured(column=column, facing=facing):
            return _with(state, other(seat), street=_cycled(state.sides[other(seat)].street, (column, facing)))
        case facts.Dealt() | facts.LayoutChosen():
            return _with(state, seat, street=fact.street, saloon=fact.saloon)


def _line(state: Outlaws, fact: facts.LineFact) -> Outlaws:
    line, stock = state.line, state.stock
    match fact:
        case facts.TokenSeen(seat=seat, column=column):
            token = state.token_at(column)
            seen = replace(token, looked_at_by=tuple(sorted({*token.looked_at_by, seat})))
            return replace(state, line=replaced(line, column, seen))
        case facts.Called(column=column):
            return replace(state, line=replaced(line, column, replace(state.token_at(column), called=True)))
        case facts.TokenTaken(seat=seat, column=column, token=kind):
            slid = (stock[0] if stock else None, *line[:column], *line[column + 1 :])
            return _gain(replace(state, line=slid, stock=stock[1:]), seat, kind, 1)
        case facts.Rearranged(columns=columns):
            return replace(state, line=_cycled(line, columns))
        case facts.Restocked(column=column):
            return replace(state, line=replaced(line, column, stock[0]), stock=(state.token_at(column), *stock[1:]))
        case facts.TokensLaid():
            return replace(state, line=tuple(map(FaceDown, fact.tokens)), stock=tuple(map(FaceDown, fact.stock)))


def _ability(state: Outlaws, fact: facts.AbilityFact) -> Outlaws:
    seat = fact.seat
    match fact:
        case facts.Shot():
            return _gain(state, seat, "bullet", -1)
        case facts.ArrestTried() | facts.Guarded():
            return _gain(state, seat, "handcuff", -1)
        case facts.Photographed():
            return _with(state, seat, cameras=state.sides[seat].cameras - 1)
        case facts.CameraPlaced(character=character):
            return _with(state, seat, under_camera=in_order((*state.sides[seat].under_camera, character)))
        case facts.TokenStolen(token=token):
            return _gain(_gain(state, other(seat), token, -1), seat, token, 1)
        case facts.BanditCaught():
            return replace(state, phase="defending")
        case facts.Interceded():
            return replace(state, phase="acting")
        case facts.BanditJailed():
            return _gain(_with(replace(state, phase="acting"), seat, bandit_jailed=True), other(seat), "handcuff", 1)
        case facts.BanditFreed():
            return _with(state, seat, bandit_jailed=False)


def _with(state: Outlaws, seat: int, **changes: object) -> Outlaws:
    return replace(state, sides=replaced(state.sides, seat, replace(state.sides[seat], **changes)))


def _gain(state: Outlaws, seat: int, token: Token, count: int) -> Outlaws:
    side = state.sides[seat]
    match token:
        case "ballot":
            return _with(state, seat, ballots=side.ballots + count)
        case "bullet":
            return _with(state, seat, bullets=side.bullets + count)
        case "handcuff":
            return _with(state, seat, handcuffs=side.handcuffs + count)
        case "election" | "bogus":
            return state


def _cycled(items: tuple[T, ...], columns: Columns) -> tuple[T, ...]:
    """Moves the item in each column to the next column listed, and the last to the first."""
    moved = list(items)
    for place, column in enumerate(columns):
        moved[column] = items[columns[place - 1]]
    return tuple(moved)
