"""Checks whether a table's log is one that an honest server could have stored.

`docs/record-format.md` defines the checks. The input is parsed JSON from an untrusted source.
"""

from collections.abc import Collection, Sequence
from typing import get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.audit.bot_moves import BotCheck, Progress, WhichBots
from domain.audit.hashes import check_commitment, check_hashes
from domain.audit.histories import SealedHistory, TwoHistories, two_histories
from domain.audit.json_values import fields_of, shown
from domain.audit.order import check_order, unknown_rules
from domain.audit.player_signatures import SignatureCheck
from domain.audit.proof import Evidence
from domain.audit.replay_check import ReplayCheck
from domain.audit.report import Check, CheckName, Deal, Findings, KeyBasis, NoRecord, Proof, Report, SentJoin
from domain.audit.rulings import check_rulings
from domain.audit.signatures import check_receipts, check_seal
from domain.receipts import READABLE_FORMATS, RECORD_FORMAT, Receipt
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, AnyMoved

__all__ = [
    "Audited",
    "Check",
    "NoRecord",
    "Report",
    "SentJoin",
    "TwoHistories",
    "audit",
    "audit_stored",
    "audited",
    "two_histories",
]

CHECKS: tuple[CheckName, ...] = get_args(CheckName)
_CHECKS_OF_THE_LOG: tuple[CheckName, ...] = tuple(name for name in CHECKS if name not in ("seal", "receipts"))


class Audited(Struct, frozen=True):
    """A report, the entries that replayed, the table after them, and the move that the rules refused, if any."""

    report: Report
    entries: Sequence[AnyEntry]
    table: Table | None
    refused: AnyMoved | None
    history: SealedHistory | None
    """What the seal covers, if it is good. Give several to `two_histories`."""


class _UncheckedRecord(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    table: str
    server_seed: str
    entries: list[object]
    seal: object
    names: object = None
    rulings: tuple[object, ...] = ()


def audit(
    record: object,
    receipts: Sequence[object] = (),
    keys: Collection[str] = (),
    *,
    mine: Collection[str] = (),
    joins: Sequence[SentJoin] = (),
    bots: WhichBots = "quick",
) -> Report:
    """Returns the report of `audited`."""
    return audited(record, receipts, keys, mine=mine, joins=joins, bots=bots).report


def audited(
    record: object,
    receipts: Sequence[object] = (),
    keys: Collection[str] = (),
    *,
    mine: Collection[str] = (),
    joins: Sequence[SentJoin] = (),
    bots: WhichBots = "quick",
    explained: int | None = None,
    progress: Progress | None = None,
) -> Audited:
    """Runs every check on a record, or raises `NoRecord`.

    `receipts` are receipts without any response around them. `keys` are the server's trusted public keys and `mine` the
    reader's own, in lower-case hex. `joins` are those that the reader sent to this table. Strong bots are run again
    only if `bots` is `all`, or for entry `explained`, and `progress` is told after each of their moves.
    """
    unchecked = _read_record(record)
    log = _LogAudit(unchecked.table, unchecked.entries, BotCheck(bots, explained, progress))
    log.run(unchecked.server_seed, to_the_end=True)
    history = check_seal(unchecked.seal, unchecked.entries, keys, log.findings)
    matching = check_receipts(receipts, unchecked.entries, log.findings)
    rulings = check_rulings(unchecked.rulings, unchecked.entries, log.findings)
    report = log.report(CHECKS, matching, mine, joins, named=history is not None and history.key in keys)
    return Audited(replace(report, rulings=rulings), log.replay.entries, log.replay.table, log.replay.refused, history)


def audit_stored(table_id: str, server_seed: object, entries: Sequence[object]) -> Report:
    """Runs the checks that need no key of the server's, on a table that may still be running. Never raises.

    `server_seed` is hex. A row that cannot be read may be passed as any value. The report can contain secrets.
    """
    log = _LogAudit(table_id, entries, BotCheck())
    log.run(server_seed, to_the_end=False)
    return log.report(_CHECKS_OF_THE_LOG)


def _read_record(record: object) -> _UncheckedRecord:
    stated = fields_of(record).get("format")
    if stated is None:
        raise NoRecord(f'This is no game record: a record has "format": "{RECORD_FORMAT}".')
    if stated not in READABLE_FORMATS:
        known = " and ".join(READABLE_FORMATS)
        raise NoRecord(f"This version of Kifu does not know the format {shown(stated)}. It reads {known}.")
    try:
        unchecked = msgspec.convert(record, _UncheckedRecord)
        unchecked.table.encode()
    except (msgspec.ValidationError, UnicodeError) as error:
        raise NoRecord(f"This is no whole record: {shown(str(error))}.") from None
    if not unchecked.entries:
        raise NoRecord("This is no whole record: it has no entries.")
    if why := unknown_rules(unchecked.entries[0]):
        raise NoRecord(why)
    return unchecked


class _LogAudit:
    """The checks that need only a log and its server seed, and the report that is made from them."""

    def __init__(self, table_id: str, stored: Sequence[object], bots: BotCheck) -> None:
        self.findings = Findings()
        self._table_id, self._stored, self._bots = table_id, stored, bots

    def run(self, revealed: object, *, to_the_end: bool) -> None:
        stored, findings = self._stored or [None], self.findings
        seed = check_commitment(revealed, stored[0], findings)
        self._in_order = check_order(self._table_id, stored, findings, to_the_end=to_the_end)
        whole = len(self._in_order) == len(stored)
        self._signatures = SignatureCheck(self._in_order, findings, whole=whole)
        self.replay = replay = ReplayCheck(seed or b"", findings, may_be_running=not to_the_end)
        if seed:
            replay.run(self._in_order, whole=whole)
            self._bots.run(replay.bot_moves, replay.entries, findings, whole=replay.complete)
            # Hashes are checked last: a missing or unreadable entry also breaks one, and has a clearer message by now.
            check_hashes(seed, stored, findings)
            findings.succeed("chain", "No entry is missing, changed or out of place.")

    def report(
        self,
        names: Sequence[CheckName],
        receipts: Sequence[Receipt] = (),
        mine: Collection[str] = (),
        joins: Sequence[SentJoin] = (),
        *,
        named: bool = False,
    ) -> Report:
        """`receipts` are those that match the log, and `named` is whether a trusted key sealed it."""
        table, findings, interventions = self.replay.table, self.findings, tuple(self.replay.interventions)
        sound = findings.hold(names)
        chained = findings.hold(["commitment", "chain"])
        evidence = Evidence(self._in_order, self._signatures, receipts, mine, sound, chained)
        witness, deal = evidence.deal(joins)
        seats = evidence.seats(self._signatures.check_mine(mine), interventions)
        key: KeyBasis = "named" if named else "receipts" if receipts else "record"
        ok = findings.hold(names)
        return Report(
            ok=ok,
            checks=findings.checks(names),
            table=self._table_id,
            entries=len(self._stored),
            game=table.opened.game if table else None,
            rules=table.opened.rules if table else None,
            key=table.opened.key if table else None,
            players=tuple(seat.player for seat in table.seats) if table else (),
            result=table.result if table and ok else None,
            seeds=tuple(self.replay.seeds.values()),
            interventions=interventions,
            deal=Deal(witness),
            signed=self._signatures.counts(),
            bots=self._bots.counts(),
            proof=Proof(sound, key, deal, seats, self._bots.proof(sound=sound)),
        )
