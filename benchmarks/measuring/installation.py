"""A default installation to measure: a data folder that is filled directly, and `kifu serve` on that folder."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measuring import drafts
from benchmarks.rig.kifu import Kifu
from benchmarks.rig.seeds import seeded_kifu
from domain.store.events import events_of
from domain.table.aggregate import Table
from domain.table.draft import Draft
from domain.table.seating import Terms
from service.bootstrap import Service, assemble
from service.settings import Settings
from service.storage import schema

_TABLES_A_WRITE = 500


class Installation:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.rng = Random(0)
        self.tokens: dict[str, str] = {}
        self._key = service.operations.keys.current()

    def sign_up(self, count: int) -> list[str]:
        """Creates that many players in one transaction, and returns their ids."""
        ids = [str(uuid.uuid4()) for _ in range(count)]
        alike = {"operator": False, "created_at": self.service.now()}
        with self.service.database.writing() as db:
            db.execute(
                schema.players.insert(), [{"id": id_, "name": id_[:18], "name_key": id_[:18], **alike} for id_ in ids]
            )
            self.tokens |= {player: self.service.accounts.tokens.issue_in(db, player).token for player in ids}
        return ids

    def seated(self, terms: Terms, players: Sequence[str], at: int | None = None) -> Draft:
        return drafts.seated(terms, players, self._key, at or self.service.now(), self.rng)

    def store(self, unstored: Iterable[Draft]) -> list[Table]:
        """Stores the tables in batches, and updates the read models after each batch."""
        stored, unstored = [], iter(unstored)
        while batch := list(islice(unstored, _TABLES_A_WRITE)):
            self.service.tables.events.put([event for draft in batch for event in events_of(draft)])
            for draft in batch:
                self.service.tables.table_repository.cache(draft.table)
                stored.append(draft.table)
            for follower in self.service.background.followers:
                follower.catch_up()
        return stored

    def serving(self, **settings: object) -> Kifu:
        return Kifu("serve", command=seeded_kifu(), data=self.service.settings.data, **settings)  # type: ignore[arg-type]


@contextmanager
def new_installation() -> Iterator[Installation]:
    with TemporaryDirectory(prefix="kifu-") as folder, closing(assemble(Settings(Path(folder)))) as service:
        yield Installation(service)
