"""Who acts as an operator, and what their own games bar them from."""

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import Forbidden
from domain.table.metadata import TableMetadata
from projections.read_models.listings import UNFINISHED, members
from service.application.accounts.callers import Bearer
from service.application.accounts.players import Players


class Actor(Struct, frozen=True):
    """An operator's id, or the system user who ran `kifu admin`, or both if that user named an operator."""

    operator: str | None
    console_user: str | None = None

    def must_have_no_seat(self, table: TableMetadata) -> None:
        if self.operator and self.operator in table.players:
            raise Forbidden("forbidden", "You have a seat at this table, so another operator must deal with it.")

    def may_read_about(self, table_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        """The condition that a column names no unfinished table at which this operator has a seat, or is invited."""
        if self.operator is None:
            return sa.true()
        return ~sa.exists().where(
            members.c.table_id == table_id,
            members.c.player == self.operator,
            members.c.role.in_(("seated", "invited", "paired")),
            members.c.status.in_(UNFINISHED),
        )


def actor_of(by: Bearer | Actor, players: Players) -> Actor:
    """Checks that a request comes from an operator. The console makes its own `Actor`, and needs no check."""
    if isinstance(by, Actor):
        return by
    if not players.is_operator(by):
        raise Forbidden("forbidden", "This is for operators.")
    return Actor(by.player)
