"""Disputing a table, and ruling on a dispute."""

from collections.abc import Iterator, Sequence
from typing import Literal, cast

from domain.audit.json_values import fields_of
from kifu.client.answers import DisputeSummary, DisputeView, Score, Verdict
from kifu.client.connection import segment
from kifu.client.session import Named, Session, new_retry_key

_MOST_RECEIPTS = 100


class Disputes(Session):
    def file_dispute(self, table: Named, reason: str, *, n: int | None = None) -> DisputeView:
        """Disputes a table, or its entry `n`. The kept receipts go with it: the latest, or those nearest to `n`."""

        def distance(receipt: object) -> int:
            entry = fields_of(receipt).get("n")
            return (-entry if n is None else abs(entry - n)) if isinstance(entry, int) else 0

        receipts = sorted(filter(fields_of, self.receipts(table)), key=distance)[:_MOST_RECEIPTS]
        path, body = f"/tables/{segment(table)}/disputes", {"reason": reason, "n": n, "receipts": receipts}
        return cast(DisputeView, self._connection.send("POST", path, body, repeatable=True, retry_key=new_retry_key()))

    def table_disputes(self, table: Named) -> Iterator[DisputeView]:
        return self._connection.items(f"/tables/{segment(table)}/disputes")

    def dispute(self, dispute: Named) -> DisputeView:
        return cast(DisputeView, self._connection.get(f"/disputes/{segment(dispute)}"))

    def disputes(self, *, status: Literal["open", "ruled"] | None = None) -> Iterator[DisputeSummary]:
        """Lists every table's disputes, for an operator."""
        return self._connection.items("/disputes", status=status)

    def rule(
        self,
        dispute: Named,
        verdict: Verdict,
        reason: str,
        *,
        ranks: Sequence[int] | None = None,
        scores: Sequence[Score] | None = None,
    ) -> DisputeView:
        """Rules on a dispute, as an operator."""
        path = f"/disputes/{segment(dispute)}/ruling"
        body = {"verdict": verdict, "reason": reason, "ranks": ranks, "scores": scores}
        return cast(DisputeView, self._connection.send("POST", path, body, repeatable=False))
