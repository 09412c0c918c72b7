"""What concerns every kind of channel: which ones this server offers, and what a player has been shown."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.refusals import Malformed
from projections.read_models.follower import Follower
from projections.sql import Sql
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from workers.notices.visits import for_people, record_shown


@dataclass(frozen=True)
class NoticeService:
    sql: Sql
    now: Callable[[], int]
    access: TableAccess
    follower: Follower
    push_key: str
    sends_mail: bool

    def mark_shown(self, caller: Bearer, table_id: str, n: int) -> None:
        table = self.access.table(caller, table_id)
        if n > table.n:
            raise Malformed({"n": [f"This table has entries 1 to {table.n}."]})
        with self.sql.reading() as db:
            if db.scalar(for_people(caller.player).limit(1)) is None:
                return
        # The deliveries that this drops must be stored first, or they would come after it.
        self.follower.catch_up()
        with self.sql.writing() as db:
            record_shown(db, caller.player, table, n, self.now())
