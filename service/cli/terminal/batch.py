"""Verifies many records and tournaments in one run of `kifu verify`, and works out its exit status."""

from collections import Counter, defaultdict

import msgspec
from msgspec.structs import replace
from rich.console import Console

from domain.audit import two_histories
from domain.audit.histories import SealedHistory
from domain.audit.json_values import shown
from domain.audit.tournament import is_tournament
from service.cli.terminal.files import Unusable
from service.cli.terminal.records import AuditOptions, audit_record
from service.cli.terminal.report import print_report
from service.cli.terminal.sources import Source, table_of
from service.cli.terminal.text import print_json, say
from service.cli.terminal.tournament import audit_tournament_file, print_tournament
from service.cli.terminal.verdict import print_two_histories

VERIFIED, FAILED, NO_RECORD = 0, 1, 2


class Batch:
    """Verifies several records, each with its own table's receipts, and compares those of one table."""

    def __init__(self, console: Console, errors: Console, options: AuditOptions, *, as_json: bool) -> None:
        self._console, self._errors, self._options, self._as_json = console, errors, options, as_json
        self._receipts: defaultdict[str, list[object]] = defaultdict(list)
        for receipt in options.receipts:
            self._receipts[table_of(receipt)].append(receipt)
        self._tally: Counter[int] = Counter()
        self._tables: set[str] = set()
        self._titles: list[str] = []
        self._histories: list[SealedHistory | None] = []

    def verify(self, source: Source | Unusable) -> None:
        try:
            if isinstance(source, Unusable):
                raise source
            if is_tournament(source.record):
                self._verify_tournament(source)
                return
            self._tables.add(source.table)
            file = audit_record(source, replace(self._options, receipts=self._receipts.get(source.table, [])))
        except Unusable as error:
            say(self._errors, f"Error: {error.message}")
            self._tally[NO_RECORD] += 1
            return
        self._tally[VERIFIED if file.audited.report.ok else FAILED] += 1
        self._titles.append(source.title)
        self._histories.append(file.audited.history)
        if self._as_json:
            place = {"file": source.path} | ({"item": source.item} if source.item else {})
            print_json(self._console, place | file.as_json())
        else:
            print_report(self._console, file)
            say(self._console)

    def _verify_tournament(self, source: Source) -> None:
        file = audit_tournament_file(source, self._options)
        self._tables.update(table.table for table in file.report.tables)
        self._tally[VERIFIED if file.report.ok else FAILED] += 1
        self._titles += [source.title for _ in file.histories]
        self._histories += file.histories
        if self._as_json:
            print_json(self._console, {"file": source.path} | msgspec.to_builtins(file.report))
        else:
            print_tournament(self._console, file)
            say(self._console)

    def finish(self) -> int:
        """Prints what concerns more than one record, and returns the exit status."""
        tally, forked = self._tally, two_histories(self._histories)
        strays = [table for table in self._receipts if table not in self._tables]
        for table in strays:
            say(self._errors, f"FAILED: a receipt is for table {shown(table)}, and none of these records is.")
        for found in forked:
            print_two_histories(self._errors if self._as_json else self._console, found, self._titles)
        if not self._as_json:
            counts = f"{tally[VERIFIED]} verified, {tally[FAILED]} failed, {tally[NO_RECORD]} unreadable."
            say(self._console, counts, "bold")
        return FAILED if tally[FAILED] or strays or forked else NO_RECORD if tally[NO_RECORD] else VERIFIED
