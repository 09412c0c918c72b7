"""The background tasks that finish deleting accounts, and purge the rows that are no longer needed."""

from collections.abc import Callable

import sqlalchemy as sa

from projections.read_models.listings import listings
from projections.sql import Sql
from service.application.accounts.deletions import Deletions
from service.storage.schema import name_claims, plans, restrictions, sign_ups
from workers.tasks import Arguments, Task, TaskQueue

_QUEUE = TaskQueue("accounts", threads=1)
_NOW = sa.bindparam("now", type_=sa.BigInteger)
_EXPIRED: list[tuple[sa.TableClause, sa.ColumnElement[bool]]] = [
    *((table, table.c.expires_at <= _NOW) for table in (name_claims, restrictions, sign_ups)),
    (plans, sa.exists().where(listings.c.table_id == plans.c.table_id, listings.c.status == "finished")),
]
_ANY_EXPIRED = sa.select(sa.or_(*(sa.exists().select_from(table).where(rows) for table, rows in _EXPIRED)))


def cleanup_tasks(sql: Sql, now: Callable[[], int], deletions: Deletions) -> list[Task]:
    def purge_due() -> list[Arguments]:
        with sql.reading() as db:
            return [()] if db.scalar(_ANY_EXPIRED, {"now": now()}) else []

    def purge() -> None:
        with sql.writing() as db:
            for table, rows in _EXPIRED:
                db.execute(table.delete().where(rows), {"now": now()})

    return [
        Task("finish_deletion", _QUEUE, deletions.finish, deletions.unfinished),
        Task("purge_expired", _QUEUE, purge, purge_due),
    ]
