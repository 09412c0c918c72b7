"""Storing a row that belongs to a player."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from domain.refusals import Unauthenticated
from projections.sql import Sql


@contextmanager
def writing_for_player(sql: Sql) -> Iterator[sa.Connection]:
    """The account may have been deleted since its token was checked."""
    try:
        with sql.writing() as db:
            yield db
    except sa.exc.IntegrityError:
        raise Unauthenticated from None
