"""Transactions that store a row which belongs to a player."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from domain.refusals import Unauthenticated
from projections.sql import Sql


@contextmanager
def writing_for_player(sql: Sql) -> Iterator[sa.Connection]:
    """Opens a transaction that raises `Unauthenticated` if the account was deleted after its token was checked."""
    try:
        with sql.writing() as db:
            yield db
    except sa.exc.IntegrityError:
        raise Unauthenticated from None
