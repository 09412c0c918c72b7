"""`kifu verify`: checks records, with no server and no database."""

import json
import re
from collections import Counter
from collections.abc import Sequence

import click
import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from domain.audit.json_values import fields_of, shown
from projections.views.table import seat_names
from service.cli.terminal.explanation import explanation_of, print_explanation
from service.cli.terminal.files import RecordFile, Unusable, audit_record, read_json, read_receipts
from service.cli.terminal.report import print_report, print_verdict
from service.cli.terminal.text import plain_console, say

VERIFIED, FAILED, NO_RECORD = 0, 1, 2


def _public_keys(context: click.Context, option: click.Parameter, typed: Sequence[str]) -> list[str]:
    keys = [key.strip().lower() for key in typed]
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        raise click.BadParameter("A key is 64 hex digits, as the server lists it at /v1/keys.")
    return keys


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--receipt", "saved", metavar="FILE", multiple=True, help="A receipt, or the saved answer to a move.")
@click.option("--key", "keys", metavar="HEX", multiple=True, callback=_public_keys, help="A server key that you trust.")
@click.option("--explain", "n", metavar="N", type=int, help="Say who made entry N, and what they could see and play.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one line a record.")
def verify(files: Sequence[str], saved: Sequence[str], keys: Sequence[str], n: int | None, as_json: bool) -> None:
    """Check that finished games were dealt and audit_record fairly.

    FILE is a table's record, or - for standard input. --receipt and --key can be repeated.

    The exit status is 0 if every check holds, 1 if one fails, and otherwise 2 if a file is no record.
    """
    if n is not None and len(files) > 1:
        raise click.UsageError("--explain takes one FILE.")
    console = plain_console()
    receipts = [receipt for path in saved for receipt in read_receipts(path)]
    if len(files) > 1:
        raise SystemExit(_verify_all(console, files, receipts, keys, as_json=as_json))
    file = audit_record(files[0], read_json(files[0]), receipts, keys)
    if n is not None:
        _explain(console, file, n, as_json=as_json)
    elif as_json:
        _print_json(console, msgspec.to_builtins(file.audited.report))
    else:
        print_report(console, file)
    raise SystemExit(VERIFIED if file.audited.report.ok else FAILED)


def _verify_all(
    console: Console, paths: Sequence[str], receipts: Sequence[object], keys: Sequence[str], *, as_json: bool
) -> int:
    """Verifies several records, each with its own table's receipts, and returns the exit status."""
    errors, unused = plain_console(stderr=True), list(receipts)
    tally: Counter[int] = Counter()
    # When both streams are a terminal, the bar and the reports use one console, which keeps the bar below them.
    bar = console if console.is_terminal and errors.is_terminal else errors
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=bar, transient=True, disable=not bar.is_terminal) as progress:
        for path in progress.track(paths, description="Verifying"):
            try:
                record = read_json(path)
                own = [receipt for receipt in receipts if _table_of(receipt) == _table_of(record)]
                file = audit_record(path, record, own, keys)
            except Unusable as error:
                say(bar, f"Error: {error.message}")
                tally[NO_RECORD] += 1
                continue
            unused = [receipt for receipt in unused if receipt not in own]
            tally[VERIFIED if file.audited.report.ok else FAILED] += 1
            _print_among_others(console, file, as_json=as_json)
    for table in dict.fromkeys(shown(_table_of(receipt)) for receipt in unused):
        say(errors, f"FAILED: a receipt is for table {table}, and none of these records is.")
    if not as_json:
        say(console, f"{tally[VERIFIED]} verified, {tally[FAILED]} failed, {tally[NO_RECORD]} unreadable.", "bold")
    return FAILED if tally[FAILED] or unused else NO_RECORD if tally[NO_RECORD] else VERIFIED


def _print_among_others(console: Console, file: RecordFile, *, as_json: bool) -> None:
    if as_json:
        _print_json(console, {"file": file.path, **msgspec.to_builtins(file.audited.report)})
    else:
        print_report(console, file)
        say(console)


def _explain(console: Console, file: RecordFile, n: int, *, as_json: bool) -> None:
    explanation, table = explanation_of(file, n), file.audited.table
    aside = plain_console(stderr=True) if as_json else console
    if not (as_json and file.audited.report.ok):
        print_verdict(aside, file)
    if explanation is None or table is None:
        say(aside, f"Entry {n} cannot be explained, because the record cannot be followed that far.")
    elif as_json:
        _print_json(console, msgspec.to_builtins(explanation))
    else:
        print_explanation(console, explanation, table.game, seat_names(table, file.names))


def _table_of(plain: object) -> object:
    return fields_of(plain).get("table")


def _print_json(console: Console, plain: object) -> None:
    # The output is ASCII, so that control characters in a player's seed cannot reach the terminal.
    console.out(json.dumps(plain))
