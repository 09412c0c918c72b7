"""The accounts' background tasks: finishing deletions, and purging expired names, restrictions and sign-up keys."""

from collections.abc import Callable

import sqlalchemy as sa

from service.application.accounts.deletions import Deletions
from service.storage.database import Database
from service.storage.schema import name_claims, restrictions, sign_ups
from workers.tasks import Arguments, Task, TaskQueue

_QUEUE = TaskQueue("accounts", 1)
_EXPIRING = (name_claims, restrictions, sign_ups)


def account_tasks(database: Database, now: Callable[[], int], deletions: Deletions) -> list[Task]:
    def purge_due() -> list[Arguments]:
        expired = sa.or_(*(sa.exists().where(table.c.expires_at <= now()) for table in _EXPIRING))
        with database.reading() as db:
            return [()] if db.scalar(sa.select(expired)) else []

    def purge() -> None:
        with database.writing() as db:
            for table in _EXPIRING:
                db.execute(table.delete().where(table.c.expires_at <= now()))

    return [
        Task("finish_deletion", _QUEUE, deletions.finish, deletions.unfinished),
        Task("purge_expired", _QUEUE, purge, purge_due),
    ]
