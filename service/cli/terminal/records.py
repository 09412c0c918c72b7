"""Audits one record against the receipts, keys and seeds that the user gave."""

from collections.abc import Collection, Sequence

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from domain.audit import Audited, Check, NoRecord, Report, SentJoin, audited
from domain.audit.bot_moves import Progress, WhichBots
from domain.audit.json_values import fields_of, shown
from domain.audit.order import unknown_rules
from service.cli.terminal.damage import likely_damage
from service.cli.terminal.download import ServerKeys
from service.cli.terminal.files import Unusable
from service.cli.terminal.sources import Source, is_unexported
from service.cli.terminal.text import harmless

_LONGEST_NAME = 64


class AuditOptions(Struct, frozen=True):
    """`keys` are the server's that the user trusts, `mine` their own, and `seeds` those that they sent."""

    receipts: Sequence[object] = ()
    keys: Collection[str] = ()
    mine: Collection[str] = ()
    seeds: Sequence[str] = ()
    bots: WhichBots = "quick"
    explained: int | None = None
    progress: Progress | None = None


class RecordFile(Struct, frozen=True):
    """A record's audit. `names` maps player ids to names that are escaped for printing. `note` is about the file."""

    source: Source
    options: AuditOptions
    audited: Audited
    names: dict[str, str]
    note: str | None

    def must_have_entry(self, n: int) -> None:
        entries = self.audited.report.entries
        if not 1 <= n <= entries:
            raise Unusable(self.source.title, f"There is no entry {n}. This record has entries 1 to {entries}.")

    def as_json(self) -> dict[str, object]:
        """Returns the audit's report as plain JSON, with the address that listed the server's keys, and the note."""
        listed = self.source.server_keys
        about = {"keys_from": listed.url if listed else None, "note": self.note}
        return {**to_builtins(self.audited.report), **{name: text for name, text in about.items() if text}}


def audit_record(source: Source, options: AuditOptions | None = None) -> RecordFile:
    options = options or AuditOptions()
    record = source.record
    try:
        found = audited(
            record,
            options.receipts,
            options.keys,
            mine=options.mine,
            joins=[SentJoin(None, seed) for seed in options.seeds],
            bots=options.bots,
            explained=options.explained,
            progress=options.progress,
        )
    except NoRecord as why:
        raise Unusable(source.title, _why_no_record(record, why)) from None
    report = _against_seeds(_against_keys(found.report, source.server_keys), options)
    names = _names(found, fields_of(record).get("names"))
    return RecordFile(source, options, replace(found, report=report), names, likely_damage(record, report))


def _why_no_record(record: object, why: NoRecord) -> str:
    entries = fields_of(record).get("entries")
    if is_unexported(record):
        return f"The server could not export this table, and gave the reason {shown(fields_of(record)['code'])}."
    if isinstance(entries, list) and entries and unknown_rules(entries[0]):
        return f"{why} A game from another package needs that package installed. This is no fault in the record."
    return str(why)


def _against_keys(report: Report, listed: ServerKeys | None) -> Report:
    if listed is None or report.key is None or report.key in listed.keys:
        return report
    detail = f"The record is signed by a key that {listed.url} does not list."
    return _failing(report, Check("seal", False, report.entries, detail, report.key, shown(listed.keys)))


def _against_seeds(report: Report, options: AuditOptions) -> Report:
    """Fails if the answer to the user's join names a seed that they did not send."""
    if not options.seeds:
        return report
    joins = [fields_of(receipt).get("n") for receipt in options.receipts if "join" in fields_of(receipt)]
    for given in report.seeds:
        if given.n in joins and given.seed not in options.seeds:
            detail = "The server stored another seed for your join than the one that you sent."
            sent = " or ".join(map(shown, options.seeds))
            return _failing(report, Check("receipts", False, given.n, detail, shown(given.seed), sent))
    return report


def _failing(report: Report, fault: Check) -> Report:
    return report.failing(tuple(fault if check.name == fault.name and check.ok else check for check in report.checks))


def _names(found: Audited, by_seat: object) -> dict[str, str]:
    """Maps player ids to escaped names. A record's names are unsigned, and a player who left is named by their id."""
    if found.table is None:
        return {}
    joined = (getattr(entry, "player", None) for entry in found.entries)
    names = {player: player for player in (*found.table.members, *joined) if player}
    for seat, name in zip(found.table.seats, by_seat if isinstance(by_seat, list) else (), strict=False):
        if (player := seat.player or seat.kept_for) and isinstance(name, str) and name:
            names[player] = name
    return {player: harmless(name[:_LONGEST_NAME]) for player, name in names.items()}
