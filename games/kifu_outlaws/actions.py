"""The actions of Outlaws."""

from typing import Annotated, Self

from msgspec import Meta

from kifu import Action, Malformed
from kifu_outlaws.pieces import WIDTH, Character, Characters, Column, Columns, Pair, Token, in_order

TwoCharacters = Annotated[Characters, Meta(min_length=2, max_length=2)]


class Arrange(Action, frozen=True, tag="arrange"):
    street: Annotated[Characters, Meta(min_length=WIDTH, max_length=WIDTH)]
    saloon: TwoCharacters

    def stored(self) -> Self:
        return type(self)(self.street, in_order(self.saloon))


class Swap(Action, frozen=True, tag="swap"):
    columns: Pair

    def stored(self) -> Self:
        return type(self)(_lowest_first(self.columns))


class Feint(Action, frozen=True, tag="feint"):
    columns: Pair

    def stored(self) -> Self:
        return type(self)(_lowest_first(self.columns))


class Saloon(Action, frozen=True, tag="saloon"):
    """`street` is who stands in each of `columns` afterwards."""

    columns: Pair
    street: TwoCharacters

    def stored(self) -> Self:
        columns = _lowest_first(self.columns)
        return type(self)(columns, self.street if columns == self.columns else self.street[::-1])


class Look(Action, frozen=True, tag="look"):
    column: Column


class Call(Action, frozen=True, tag="call"):
    column: Column
    token: Token


class Shoot(Action, frozen=True, tag="shoot"):
    pass


class Arrest(Action, frozen=True, tag="arrest"):
    column: Column
    suspect: Character


class Scout(Action, frozen=True, tag="scout"):
    column: Column


class Rearrange(Action, frozen=True, tag="rearrange"):
    """The token in each column goes to the next one listed, and the last to the first."""

    columns: Annotated[Columns, Meta(min_length=2, max_length=3)]

    def stored(self) -> Self:
        return type(self)(_lowest_first(self.columns))


class Restock(Action, frozen=True, tag="restock"):
    column: Column


class Lure(Action, frozen=True, tag="lure"):
    column: Column


class Photograph(Action, frozen=True, tag="photograph"):
    column: Column
    suspect: Character


class Rob(Action, frozen=True, tag="rob"):
    suspect: Character


class Free(Action, frozen=True, tag="free"):
    pass


class Submit(Action, frozen=True, tag="submit"):
    pass


class Intercede(Action, frozen=True, tag="intercede"):
    pass


Movement = Swap | Feint | Saloon
TokenAction = Look | Call
Ability = Shoot | Arrest | Scout | Rearrange | Restock | Lure | Photograph | Rob | Free
Defence = Submit | Intercede
OutlawsAction = Arrange | Movement | TokenAction | Ability | Defence

USER: dict[type[Ability], Character] = {
    Shoot: "hitman",
    Arrest: "sheriff",
    Scout: "indian",
    Rearrange: "storekeep",
    Restock: "storekeep",
    Lure: "dancer",
    Photograph: "reporter",
    Rob: "bandit",
    Free: "reverend",
}


def _lowest_first(columns: Columns) -> Columns:
    """Rotates the columns so that the lowest is first.

    They are not sorted, because the order of three columns says which way the tokens move.
    """
    if len(set(columns)) < len(columns):
        raise Malformed({"action.columns": ["Must not name a column twice."]})
    lowest = columns.index(min(columns))
    return columns[lowest:] + columns[:lowest]
