"""Stores disputes and rulings. Their reasons are stored outside the log, so that they can be erased."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import sqlalchemy as sa
import structlog

from domain.canonical import stamp
from domain.disputes import (
    AnyDisputeEvent,
    Dispute,
    DisputeStatus,
    Finding,
    Ruling,
    TableDisputes,
    file,
    rule,
    void,
)
from domain.refusals import Forbidden, NotFound
from domain.rulings import SignedRuling, ruling_hash
from domain.scheduling import offload
from domain.store.disputes import DisputeRepository
from domain.store.unreadable import DamagedTable
from domain.table.aggregate import Table
from domain.table.metadata import TableMetadata
from projections.read_models.disputes import DisputeQueue, Queued
from projections.read_models.tournaments import Tournaments
from projections.sql import Sql
from projections.views.dispute import DisputeSummary, dispute_summary, ruling_view
from projections.views.table import RulingView
from service.application import limits
from service.application.accounts.callers import Caller
from service.application.accounts.owning import writing_for_player
from service.application.accounts.players import Players
from service.application.auditor import Auditor
from service.application.idempotency import Idempotency, key_reused
from service.application.limits import Limits
from service.application.moderation.actors import Actor
from service.application.moderation.log import Act, ModerationLog
from service.storage.schema import dispute_words

_STORE_REASON = sa.text(
    "INSERT INTO dispute_words (id, player, text) VALUES (:id, :player, :text)"
    " ON CONFLICT (id) DO UPDATE SET text = dispute_words.text RETURNING text"
)

log = structlog.get_logger()


class Disputes:
    def __init__(
        self,
        sql: Sql,
        now: Callable[[], int],
        dispute_repository: DisputeRepository,
        auditor: Auditor,
        players: Players,
        limits: Limits,
        queue: DisputeQueue,
        idempotency: Idempotency,
        moderation_log: ModerationLog,
        tournaments: Tournaments,
    ) -> None:
        self._sql = sql
        self._now = now
        self._dispute_repository = dispute_repository
        self._auditor = auditor
        self._players = players
        self._limits = limits
        self._queue = queue
        self._idempotency = idempotency
        self._moderation_log = moderation_log
        self._tournaments = tournaments

    def file(
        self,
        table: TableMetadata,
        player: str,
        n: int | None,
        reason: str,
        receipts: Sequence[object] = (),
        retry_key: str | None = None,
    ) -> Dispute:
        return self._idempotency.once(
            retry_key,
            ("dispute", player, table.id),
            find=lambda dispute: self.at(table.id).get(dispute),
            create=lambda dispute: self._file(table, dispute, player, n, reason, receipts),
            matches=lambda filed: (
                (filed.n, [*filed.receipts]) == (n, [*receipts]) and self._reasons([filed.id]).get(filed.id) == reason
            ),
        )

    def rule(self, table: TableMetadata, dispute: str, by: Actor, finding: Finding, reason: str) -> Dispute:
        self._must_be_outside_its_tournament(table, by)
        ruling = str(uuid.uuid4())

        def act(state: TableDisputes) -> list[AnyDisputeEvent]:
            return rule(state, table, dispute, ruling, by.operator, finding, self._now())

        logged = Act("rule", reason, table_id=table.id, detail=finding.verdict)
        ruled = self._dispute_repository.change(table.id, act, lambda: self._record(ruling, by, logged))
        return ruled.disputes[dispute]

    def void(self, table: TableMetadata, by: Actor, reason: str) -> None:
        self._must_be_outside_its_tournament(table, by)
        ruling = str(uuid.uuid4())
        self._dispute_repository.change(
            table.id,
            lambda state: void(state, table, ruling, by.operator, self._now()),
            lambda: self._record(ruling, by, Act("void", reason, table_id=table.id)),
        )

    def at(self, table_id: str) -> dict[str, Dispute]:
        """Returns a table's disputes by id, oldest first."""
        return dict(self._dispute_repository.get(table_id).disputes)

    def find(self, dispute: str) -> tuple[TableMetadata, Dispute]:
        table_id = self._queue.table_of(dispute)
        if table_id is None or (found := self.at(table_id).get(dispute)) is None:
            raise NotFound("dispute")
        return self._auditor.metadata(table_id), found

    def queued(self, status: DisputeStatus | None, after: int = 0, limit: int | None = None) -> list[Queued]:
        return self._queue.listed(status, after, limit)

    def summaries_of_queue(self, queued: Iterable[Queued], reader: str | None) -> Iterator[DisputeSummary]:
        metadata, at = cache(self._auditor.metadata), cache(self.at)
        for _, dispute, table_id in queued:
            try:
                yield from self.summaries(metadata(table_id), [at(table_id)[dispute]], reader)
            except (DamagedTable, NotFound, KeyError):
                # Lost rows at one table must not hide every other table's disputes.
                log.error("dispute_damaged", dispute=dispute)

    def summaries(self, table: TableMetadata, disputes: Sequence[Dispute], reader: str | None) -> list[DisputeSummary]:
        """Summarises disputes for a reader, who must be a player at the table or an operator."""
        in_force = self._ruling_at(table.id)
        rulings = [*filter(None, [in_force]), *(ruling for dispute in disputes for ruling in dispute.rulings)]
        reasons = self._reasons([item.id for item in disputes] + [ruling.id for ruling in rulings])
        names = self._players.names({*filter(None, table.players), *(dispute.player for dispute in disputes)})
        listing = self._queue.table_summary(table.id)
        return [dispute_summary(table, listing, dispute, in_force, reader, reasons, names) for dispute in disputes]

    def ruling(self, table: Table, reader: Caller) -> RulingView | None:
        """Returns the ruling in force. Only players and operators get its reason, which may quote a dispute."""
        ruling = self._ruling_at(table.id) if table.status == "finished" else None
        if ruling is None:
            return None
        may_read_reason = table.seat_of(reader.player) is not None or self._players.is_operator(reader)
        return ruling_view(ruling, offload(lambda: self._reasons([ruling.id])) if may_read_reason else {})

    def rulings(self, table_ids: Sequence[str]) -> dict[str, RulingView]:
        """Returns the ruling in force at each of these tables that has one, without its reason."""
        found = {table_id: self._ruling_at(table_id) for table_id in self._queue.ruled_among(table_ids)}
        return {table_id: ruling_view(ruling, {}) for table_id, ruling in found.items() if ruling}

    def signed_rulings(self, table_id: str, sign: Callable[[bytes], str]) -> tuple[SignedRuling, ...]:
        """Returns every ruling at a table, as its record holds them."""
        return tuple(
            SignedRuling(n, stamp(one.at), one.verdict, one.result, ruling_hash(one.message), sign(one.message))
            for n, one in enumerate(self._unless_damaged(table_id).rulings, 1)
        )

    def _file(
        self, table: TableMetadata, dispute: str, player: str, n: int | None, reason: str, receipts: Sequence[object]
    ) -> Dispute:
        def accepted() -> None:
            # An earlier try may have stored the reason and not the event.
            if not self._reasons([dispute]):
                self._limits.spend(limits.DISPUTES, player)
            if self._store_reason(dispute, player, reason) != reason:
                raise key_reused()

        def act(state: TableDisputes) -> list[AnyDisputeEvent]:
            return file(state, table, dispute, player, n, receipts, self._now())

        return self._dispute_repository.change(table.id, act, accepted).disputes[dispute]

    def _must_be_outside_its_tournament(self, table: TableMetadata, by: Actor) -> None:
        """A ruling at any table moves the standings of all. Withdrawing does not lift this, as the points stay."""
        tournament = self._tournaments.find(table.tournament) if table.tournament else None
        if tournament and by.operator in tournament.members:
            raise Forbidden(
                "forbidden", "You organise or play in this table's tournament, so another operator must rule on it."
            )

    def _record(self, ruling: str, by: Actor, act: Act) -> None:
        """Logs a ruling and stores its reason. Call it before saving the event, so that no ruling lacks either."""
        with self._moderation_log.recording(by, act) as db:
            db.execute(_STORE_REASON, {"id": ruling, "player": by.operator, "text": act.reason})

    def _store_reason(self, reason_id: str, author: str, text: str) -> str:
        """Stores a reason unless the id already has one, and returns the stored one.

        Call it before saving the event, so that no stored dispute ever lacks its reason.
        """
        with writing_for_player(self._sql) as db:
            return str(db.scalar(_STORE_REASON, {"id": reason_id, "player": author, "text": text}))

    def _ruling_at(self, table_id: str) -> Ruling | None:
        return self._unless_damaged(table_id).in_force

    def _unless_damaged(self, table_id: str) -> TableDisputes:
        try:
            return self._dispute_repository.get(table_id)
        except DamagedTable:
            # Damaged disputes must not break the table's view, nor every list that the table is in.
            log.error("dispute_damaged", table=table_id)
            return TableDisputes(table_id)

    def _reasons(self, ids: Sequence[str]) -> Mapping[str, str]:
        query = sa.select(dispute_words.c.id, dispute_words.c.text).where(dispute_words.c.id.in_(ids))
        with self._sql.reading() as db:
            return dict(db.execute(query).all())
