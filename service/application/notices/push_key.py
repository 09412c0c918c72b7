"""Keeps the server's Web Push key in the database, so that every machine, backup and transfer has it."""

import sqlalchemy as sa

from projections.sql import Sql
from service.storage.schema import installation
from workers.notices.push import PushKey, new_private_key

_NAME = "push_key"


def prepare_push_key(sql: Sql) -> PushKey:
    """Returns the key, which is made if there is none. Call it while no other process is setting the database up."""
    with sql.reading() as db:
        stored = db.scalar(sa.select(installation.c.value).where(installation.c.name == _NAME))
    if stored is None:
        stored = new_private_key()
        with sql.writing() as db:
            db.execute(installation.insert().values(name=_NAME, value=stored))
    return PushKey(stored)
