"""The facts of Outlaws. One is public unless it says otherwise, and `seat` is who acted unless it says otherwise."""

from typing import Literal

from kifu import Fact
from kifu_outlaws.pieces import Character, Characters, Column, Columns, Token, Tokens

Victory = Literal["election", "assassination", "arrest"]


class TokensLaid(Fact, frozen=True, tag="tokens_laid"):
    """For nobody. These replace every token in the columns and the stock, whose top comes first."""

    tokens: Tokens
    stock: Tokens


class Dealt(Fact, frozen=True, tag="dealt"):
    """For the seat."""

    seat: int
    street: Characters
    saloon: Characters


class Arranged(Fact, frozen=True, tag="arranged"):
    seat: int


class LayoutChosen(Fact, frozen=True, tag="layout_chosen"):
    """For the seat."""

    seat: int
    street: Characters
    saloon: Characters


class SaloonShown(Fact, frozen=True, tag="saloon_shown"):
    seat: int
    saloon: Characters


class TurnBegan(Fact, frozen=True, tag="turn_began"):
    seat: int
    turn_number: int


class OneActionLeft(Fact, frozen=True, tag="one_action_left"):
    seat: int


class SwappedOrFeinted(Fact, frozen=True, tag="swapped_or_feinted"):
    seat: int
    columns: Columns


class Swapped(Fact, frozen=True, tag="swapped"):
    """For the seat, after `swapped_or_feinted`. With a face-up character it is public and stands alone."""

    seat: int
    columns: Columns


class Feinted(Fact, frozen=True, tag="feinted"):
    """For the seat."""

    seat: int
    columns: Columns


class SaloonVisited(Fact, frozen=True, tag="saloon_visited"):
    """`face_up` has, for each of `columns`, the character now there if it is face up."""

    seat: int
    columns: Columns
    came_out: Character
    went_in: Character
    face_up: tuple[Character | None, ...]


class PlacesTaken(Fact, frozen=True, tag="places_taken"):
    """For the seat: who stands in each of `columns` after a visit to the saloon."""

    seat: int
    columns: Columns
    street: Characters


class Shown(Fact, frozen=True, tag="shown"):
    """`seat` owns the character."""

    seat: int
    column: Column
    character: Character


class Looked(Fact, frozen=True, tag="looked"):
    seat: int
    column: Column


class TokenSeen(Fact, frozen=True, tag="token_seen"):
    """For the seat."""

    seat: int
    column: Column
    token: Token


class Called(Fact, frozen=True, tag="called"):
    """`token` is the kind called, and `found` the kind that lay there."""

    seat: int
    column: Column
    token: Token
    found: Token


class TokenTaken(Fact, frozen=True, tag="token_taken"):
    """The lower tokens slide up, and the top of the stock, if any, enters column 0."""

    seat: int
    column: Column
    token: Token


class Shot(Fact, frozen=True, tag="shot"):
    """A bullet is spent."""

    seat: int
    column: Column


class Guarded(Fact, frozen=True, tag="guarded"):
    """A handcuff is spent."""

    seat: int


class ArrestTried(Fact, frozen=True, tag="arrest_tried"):
    """A handcuff is spent."""

    seat: int
    column: Column
    suspect: Character


class BanditCaught(Fact, frozen=True, tag="bandit_caught"):
    """`seat` owns the Bandit, and must submit or intercede."""

    seat: int


class BanditJailed(Fact, frozen=True, tag="bandit_jailed"):
    """`seat` owns the Bandit. The other seat gets its handcuff back."""

    seat: int


class Interceded(Fact, frozen=True, tag="interceded"):
    seat: int


class BanditFreed(Fact, frozen=True, tag="bandit_freed"):
    seat: int


class Scouted(Fact, frozen=True, tag="scouted"):
    seat: int
    column: Column


class Rearranged(Fact, frozen=True, tag="rearranged"):
    """The token in each column went to the next one listed, and the last to the first."""

    seat: int
    columns: Columns


class Restocked(Fact, frozen=True, tag="restocked"):
    seat: int
    column: Column


class Lured(Fact, frozen=True, tag="lured"):
    """The other seat's characters in `column` and in `facing`, the Dancer's column, traded places."""

    seat: int
    column: Column
    facing: Column


class Photographed(Fact, frozen=True, tag="photographed"):
    """A camera is spent."""

    seat: int
    column: Column
    suspect: Character


class CameraPlaced(Fact, frozen=True, tag="camera_placed"):
    """`seat` owns the character."""

    seat: int
    character: Character


class RobberyTried(Fact, frozen=True, tag="robbery_tried"):
    seat: int
    column: Column
    suspect: Character


class TokenStolen(Fact, frozen=True, tag="token_stolen"):
    seat: int
    token: Token


class Restarted(Fact, frozen=True, tag="restarted"):
    """The stalemate numbered `restart`, from 1. `tokens_laid` follows."""

    restart: int


class GameWon(Fact, frozen=True, tag="game_won"):
    seat: int
    reason: Victory


class GameDrawn(Fact, frozen=True, tag="game_drawn"):
    pass


class Revealed(Fact, frozen=True, tag="revealed"):
    """Each seat's street, and the token in each column, as the game ended."""

    streets: tuple[Characters, ...]
    tokens: tuple[Token | None, ...]


CourseFact = Arranged | TurnBegan | OneActionLeft | Restarted | GameWon | GameDrawn
LayoutFact = Dealt | LayoutChosen | Swapped | SaloonVisited | PlacesTaken | Lured
LineFact = TokensLaid | TokenSeen | Called | TokenTaken | Rearranged | Restocked
ClashFact = (
    Shot | Guarded | ArrestTried | BanditCaught | BanditJailed | Interceded | BanditFreed | Photographed | CameraPlaced
) | TokenStolen
News = Shown | SwappedOrFeinted | Feinted | Looked | Scouted | RobberyTried | SaloonShown | Revealed
"""The facts that change only the feed."""

OutlawsFact = CourseFact | LayoutFact | LineFact | ClashFact | News
