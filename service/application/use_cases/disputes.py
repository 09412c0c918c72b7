"""Filing, reading and ruling on disputes, for the callers who may."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.disputes import Dispute, DisputeStatus, Finding
from domain.refusals import Forbidden, NotFound
from domain.table.metadata import TableMetadata
from projections.views.dispute import DisputeSummary, DisputeView, with_audit
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.accounts.players import Players
from service.application.auditor import Auditor
from service.application.disputes import Disputes
from service.application.moderation.actors import Actor


@dataclass(frozen=True)
class DisputeService:
    disputes: Disputes
    access: TableAccess
    auditor: Auditor
    players: Players

    def file(
        self,
        caller: Bearer,
        table_id: str,
        n: int | None,
        reason: str,
        receipts: Sequence[object],
        retry_key: str | None,
    ) -> DisputeView:
        table = self.access.metadata(caller, table_id)
        self.auditor.must_be_genuine(table.id, receipts)
        return self._views(caller, table, [self.disputes.file(table, caller.player, n, reason, receipts, retry_key)])[0]

    def at_table(self, caller: Bearer, table_id: str) -> list[DisputeView]:
        """Lists a table's disputes, oldest first."""
        table = self.access.metadata(caller, table_id)
        if not self._is_player_or_operator(caller, table):
            raise Forbidden("not_seated", "Only a table's players and the operators can read its disputes.")
        return self._views(caller, table, list(self.disputes.at(table.id).values()))

    def queue(
        self, caller: Bearer, status: DisputeStatus | None, after: int, limit: int
    ) -> tuple[list[DisputeSummary], int | None]:
        """Lists every table's disputes for an operator, and returns the last one's position if more follow."""
        self._must_be_operator(caller)
        queued = self.disputes.queued(status, after, limit + 1)
        summaries = list(self.disputes.summaries_of_queue(queued[:limit], caller.player))
        return summaries, queued[limit - 1].position if len(queued) > limit else None

    def get(self, caller: Bearer, dispute_id: str) -> DisputeView:
        table, dispute = self._find(caller, dispute_id)
        return self._views(caller, table, [dispute])[0]

    def rule(self, caller: Bearer, dispute_id: str, finding: Finding, reason: str) -> DisputeView:
        self._must_be_operator(caller)
        table, dispute = self._find(caller, dispute_id)
        ruled = self.disputes.rule(table, dispute.id, Actor(caller.player), finding, reason)
        return self._views(caller, table, [ruled])[0]

    def _find(self, caller: Bearer, dispute_id: str) -> tuple[TableMetadata, Dispute]:
        table, dispute = self.disputes.find(dispute_id)
        if not (self.access.may_see(caller, table) and self._is_player_or_operator(caller, table)):
            raise NotFound("dispute")
        return table, dispute

    def _is_player_or_operator(self, caller: Bearer, table: TableMetadata) -> bool:
        return caller.player in table.players or self.players.is_operator(caller)

    def _must_be_operator(self, caller: Bearer) -> None:
        if not self.players.is_operator(caller):
            raise Forbidden("forbidden", "This is for operators. Your own disputes are listed with their tables.")

    def _views(self, caller: Bearer, table: TableMetadata, disputes: Sequence[Dispute]) -> list[DisputeView]:
        audits = self.auditor.reports(table, [dispute.receipts for dispute in disputes])
        return list(map(with_audit, self.disputes.summaries(table, disputes, caller.player), audits))
