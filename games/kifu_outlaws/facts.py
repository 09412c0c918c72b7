"""The facts of Outlaws. Unless its docstring says otherwise, a fact is public and its `seat` is the one that acted."""

from typing import Literal

from kifu import Fact
from kifu_outlaws.pieces import Character, Characters, Column, Columns, Token, Tokens

Victory = Literal["election", "assassination", "arrest"]


class TokensLaid(Fact, frozen=True, tag="tokens_laid"):
    """These tokens replaced all those in the columns and the stock, whose top comes first. No seat is told."""

    tokens: Tokens
    stock: Tokens


class Dealt(Fact, frozen=True, tag="dealt"):
    """A seat got its first, random layout. Only that seat is told."""

    seat: int
    street: Characters
    saloon: Characters


class Arranged(Fact, frozen=True, tag="arranged"):
    seat: int


class LayoutChosen(Fact, frozen=True, tag="layout_chosen"):
    """A seat chose this layout. Only that seat is told."""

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
    """Two characters traded places.

    Only the seat is told, after `swapped_or_feinted`. If either is face up, everyone is told this fact alone.
    """

    seat: int
    columns: Columns


class Feinted(Fact, frozen=True, tag="feinted"):
    """A seat only pretended to swap. Only that seat is told."""

    seat: int
    columns: Columns


class SaloonVisited(Fact, frozen=True, tag="saloon_visited"):
    """A character left the saloon and one went in. `face_up` names whoever is now face up in each of `columns`."""

    seat: int
    columns: Columns
    came_out: Character
    went_in: Character
    face_up: tuple[Character | None, ...]


class PlacesTaken(Fact, frozen=True, tag="places_taken"):
    """After a saloon visit, `street` stands in `columns`. Only the seat is told."""

    seat: int
    columns: Columns
    street: Characters


class Shown(Fact, frozen=True, tag="shown"):
    """A character of `seat` was shown."""

    seat: int
    column: Column
    character: Character


class Looked(Fact, frozen=True, tag="looked"):
    seat: int
    column: Column


class TokenSeen(Fact, frozen=True, tag="token_seen"):
    """A seat looked at this token. Only that seat is told."""

    seat: int
    column: Column
    token: Token


class Called(Fact, frozen=True, tag="called"):
    """A seat called the kind `token`, and the token there was of the kind `found`."""

    seat: int
    column: Column
    token: Token
    found: Token


class TokenTaken(Fact, frozen=True, tag="token_taken"):
    """A seat took a token. Those in lower columns slide up, and the top of the stock, if any, enters column 0."""

    seat: int
    column: Column
    token: Token


class Shot(Fact, frozen=True, tag="shot"):
    """A seat's Hitman spent a bullet on a column."""

    seat: int
    column: Column


class Guarded(Fact, frozen=True, tag="guarded"):
    """A seat's Sheriff spent a handcuff to save its Governor."""

    seat: int


class ArrestTried(Fact, frozen=True, tag="arrest_tried"):
    """A seat's Sheriff spent a handcuff on a column."""

    seat: int
    column: Column
    suspect: Character


class BanditCaught(Fact, frozen=True, tag="bandit_caught"):
    """The Bandit of `seat` was caught, and that seat must submit or intercede."""

    seat: int


class BanditJailed(Fact, frozen=True, tag="bandit_jailed"):
    """The Bandit of `seat` went to jail, and the other seat got its handcuff back."""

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
    """A seat's Reporter spent a camera on a column."""

    seat: int
    column: Column
    suspect: Character


class CameraPlaced(Fact, frozen=True, tag="camera_placed"):
    """A character of `seat` was put under a camera, and stays face up."""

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
    """A stalemate restarted the tokens. `restart` counts from 1, and `tokens_laid` follows."""

    restart: int


class GameWon(Fact, frozen=True, tag="game_won"):
    seat: int
    reason: Victory


class GameDrawn(Fact, frozen=True, tag="game_drawn"):
    pass


class Revealed(Fact, frozen=True, tag="revealed"):
    """The game ended, and each seat's street and each column's token were shown."""

    streets: tuple[Characters, ...]
    tokens: tuple[Token | None, ...]


ProgressFact = Arranged | TurnBegan | OneActionLeft | Restarted | GameWon | GameDrawn
LayoutFact = Dealt | LayoutChosen | Swapped | SaloonVisited | PlacesTaken | Lured
LineFact = TokensLaid | TokenSeen | Called | TokenTaken | Rearranged | Restocked
AbilityFact = (
    Shot | Guarded | ArrestTried | BanditCaught | BanditJailed | Interceded | BanditFreed | Photographed | CameraPlaced
) | TokenStolen
FeedOnlyFact = Shown | SwappedOrFeinted | Feinted | Looked | Scouted | RobberyTried | SaloonShown | Revealed
"""The facts that change only the feed."""

OutlawsFact = ProgressFact | LayoutFact | LineFact | AbilityFact | FeedOnlyFact
