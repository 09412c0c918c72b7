"""A position in Outlaws, and how each fact changes it."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from kifu import replaced
from kifu_outlaws import facts
from kifu_outlaws.facts import OutlawsFact, Victory
from kifu_outlaws.language import OutlawsOptions
from kifu_outlaws.pieces import SEATS, Character, Characters, Columns, Token, in_order, other

T = TypeVar("T")

Phase = Literal["arranging", "acting", "defending", "over"]


class FaceDown(Struct, frozen=True):
    """A token in a column or the stock. What is known of it goes wherever it goes."""

    kind: Token
    looked_at_by: tuple[int, ...] = ()
    called: bool = False


class Side(Struct, frozen=True):
    """All that one seat has."""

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
    """`turn`, `turn_number` and `actions_left` mean nothing while arranging."""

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
        """What really lies in each column."""
        return tuple(token.kind if token else None for token in self.line)

    def token_at(self, column: int) -> FaceDown:
        token = self.line[column]
        assert token, "only a column that holds a token is looked at, called or restocked"
        return token


def initial(seats: int, options: OutlawsOptions) -> Outlaws:
    return Outlaws(options.max_turns)


def evolve(game: Outlaws, fact: OutlawsFact) -> Outlaws:
    if isinstance(fact, facts.News):
        return game
    if isinstance(fact, facts.CourseFact):
        return _course(game, fact)
    if isinstance(fact, facts.LayoutFact):
        return _layout(game, fact)
    if isinstance(fact, facts.LineFact):
        return _line(game, fact)
    return _clash(game, fact)


def _course(game: Outlaws, fact: facts.CourseFact) -> Outlaws:
    match fact:
        case facts.OneActionLeft():
            return replace(game, actions_left=1)
        case facts.TurnBegan(seat=seat, turn_number=number):
            return replace(game, phase="acting", turn=seat, turn_number=number, actions_left=2)
        case facts.Arranged(seat=seat):
            return _with(game, seat, arranged=True)
        case facts.Restarted(restart=restart):
            return replace(game, restarts=restart)
        case facts.GameWon(seat=seat, reason=reason):
            return replace(game, phase="over", winner=seat, victory=reason)
        case facts.GameDrawn():
            return replace(game, phase="over")


def _layout(game: Outlaws, fact: facts.LayoutFact) -> Outlaws:
    seat = fact.seat
    side = game.sides[seat]
    match fact:
        case facts.Swapped(columns=columns):
            return _with(game, seat, street=_cycled(side.street, columns))
        case facts.SaloonVisited(came_out=came_out, went_in=went_in):
            return _with(game, seat, saloon=in_order([went_in if who == came_out else who for who in side.saloon]))
        case facts.PlacesTaken(columns=columns, street=street):
            return _with(
                game, seat, street=replaced(replaced(side.street, columns[0], street[0]), columns[1], street[1])
            )
        case facts.Lured(column=column, facing=facing):
            return _with(game, other(seat), street=_cycled(game.sides[other(seat)].street, (column, facing)))
        case facts.Dealt() | facts.LayoutChosen():
            return _with(game, seat, street=fact.street, saloon=fact.saloon)


def _line(game: Outlaws, fact: facts.LineFact) -> Outlaws:
    line, stock = game.line, game.stock
    match fact:
        case facts.TokenSeen(seat=seat, column=column):
            token = game.token_at(column)
            seen = replace(token, looked_at_by=tuple(sorted({*token.looked_at_by, seat})))
            return replace(game, line=replaced(line, column, seen))
        case facts.Called(column=column):
            return replace(game, line=replaced(line, column, replace(game.token_at(column), called=True)))
        case facts.TokenTaken(seat=seat, column=column, token=kind):
            slid = (stock[0] if stock else None, *line[:column], *line[column + 1 :])
            return _gain(replace(game, line=slid, stock=stock[1:]), seat, kind, 1)
        case facts.Rearranged(columns=columns):
            return replace(game, line=_cycled(line, columns))
        case facts.Restocked(column=column):
            return replace(game, line=replaced(line, column, stock[0]), stock=(game.token_at(column), *stock[1:]))
        case facts.TokensLaid():
            return replace(game, line=tuple(map(FaceDown, fact.tokens)), stock=tuple(map(FaceDown, fact.stock)))


def _clash(game: Outlaws, fact: facts.ClashFact) -> Outlaws:
    seat = fact.seat
    match fact:
        case facts.Shot():
            return _gain(game, seat, "bullet", -1)
        case facts.ArrestTried() | facts.Guarded():
            return _gain(game, seat, "handcuff", -1)
        case facts.Photographed():
            return _with(game, seat, cameras=game.sides[seat].cameras - 1)
        case facts.CameraPlaced(character=character):
            return _with(game, seat, under_camera=in_order((*game.sides[seat].under_camera, character)))
        case facts.TokenStolen(token=token):
            return _gain(_gain(game, other(seat), token, -1), seat, token, 1)
        case facts.BanditCaught():
            return replace(game, phase="defending")
        case facts.Interceded():
            return replace(game, phase="acting")
        case facts.BanditJailed():
            return _gain(_with(replace(game, phase="acting"), seat, bandit_jailed=True), other(seat), "handcuff", 1)
        case facts.BanditFreed():
            return _with(game, seat, bandit_jailed=False)


def _with(game: Outlaws, seat: int, **changes: object) -> Outlaws:
    return replace(game, sides=replaced(game.sides, seat, replace(game.sides[seat], **changes)))


def _gain(game: Outlaws, seat: int, token: Token, count: int) -> Outlaws:
    side = game.sides[seat]
    match token:
        case "ballot":
            return _with(game, seat, ballots=side.ballots + count)
        case "bullet":
            return _with(game, seat, bullets=side.bullets + count)
        case "handcuff":
            return _with(game, seat, handcuffs=side.handcuffs + count)
        case "election" | "bogus":
            return game


def _cycled(items: tuple[T, ...], columns: Columns) -> tuple[T, ...]:
    """The item in each column goes to the next one listed, and the last to the first."""
    moved = list(items)
    for place, column in enumerate(columns):
        moved[column] = items[columns[place - 1]]
    return tuple(moved)
