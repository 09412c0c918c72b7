"""The read model of disputes: the table that each is at, whether it has a ruling, and which tables have one."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from domain.disputes import DisputeFiled, DisputeRuled, DisputeStatus
from projections.read_models.follower import Batch
from projections.read_models.listings import UNFINISHED, Listings, listings
from projections.sql import Sql
from projections.views.summary import Summary

metadata = sa.MetaData()
disputes = sa.Table(
    "disputes",
    metadata,
    sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("id", sa.Text, nullable=False, index=True),
    sa.Column("table_id", sa.Text, nullable=False, index=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Index("disputes_by_status", "status", "position"),
)
rulings = sa.Table(
    "rulings",
    metadata,
    sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("table_id", sa.Text, nullable=False, index=True),
)


class Queued(NamedTuple):
    position: int
    id: str
    table_id: str


class DisputesProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        for position, event in batch.events:
            match event:
                case DisputeFiled(dispute=dispute, table=table_id):
                    db.execute(
                        disputes.insert().values(position=position, id=dispute, table_id=table_id, status="open")
                    )
                case DisputeRuled(dispute=dispute, table=table_id):
                    # A ruling is applied again if its table could not be loaded the first time.
                    db.execute(rulings.delete().where(rulings.c.position == position))
                    db.execute(rulings.insert().values(position=position, table_id=table_id))
                    db.execute(disputes.update().where(disputes.c.id == dispute).values(status="ruled"))


class DisputeQueue:
    """Queries the disputes."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def table_of(self, dispute: str) -> str | None:
        with self._sql.reading() as db:
            table_id: str | None = db.scalar(sa.select(disputes.c.table_id).where(disputes.c.id == dispute))
        return table_id

    def table_summary(self, table_id: str) -> Summary | None:
        """Returns a table as the lists have it. They keep a damaged table until they are rebuilt."""
        return Listings(self._sql).summary(table_id)

    def ruled_among(self, table_ids: Sequence[str]) -> set[str]:
        query = sa.select(rulings.c.table_id).where(rulings.c.table_id.in_(table_ids))
        with self._sql.reading() as db:
            return set(db.scalars(query))

    def listed(self, status: DisputeStatus | None, after: int, limit: int | None) -> list[Queued]:
        """Lists disputes, oldest first. A private table's are left out until it is over."""
        hidden = sa.exists().where(
            listings.c.table_id == disputes.c.table_id,
            listings.c.visibility == "private",
            listings.c.status.in_(UNFINISHED),
        )
        query = sa.select(*disputes.c[Queued._fields]).where(disputes.c.position > after, ~hidden)
        query = query.where(disputes.c.status == status) if status else query
        with self._sql.reading() as db:
            return [Queued(*row) for row in db.execute(query.order_by(disputes.c.position).limit(limit))]
