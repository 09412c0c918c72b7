"""`kifu verify`: checks records, with no server and no database."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click
import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TaskID

from domain.audit import two_histories
from domain.audit.bot_moves import WhichBots
from domain.audit.histories import SealedHistory
from domain.audit.json_values import shown
from domain.audit.tournament import is_tournament
from projections.views.table import seat_names
from service.cli.terminal.explanation import explanation_of, print_explanation
from service.cli.terminal.files import Unusable, read_receipts
from service.cli.terminal.records import AuditOptions, RecordFile, audit_record
from service.cli.terminal.report import print_report
from service.cli.terminal.sources import Source, only, read_sources, table_of
from service.cli.terminal.text import plain_console, say
from service.cli.terminal.tournament import audit_tournament_file, print_tournament
from service.cli.terminal.verdict import print_two_histories, print_verdict

VERIFIED, FAILED, NO_RECORD = 0, 1, 2


def _public_keys(context: click.Context, option: click.Parameter, typed: Sequence[str]) -> list[str]:
    keys = [key.strip().lower() for key in typed]
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        where = "the server lists it at /v1/keys" if option.name == "keys" else "your client gives its public key"
        raise click.BadParameter(f"A key is 64 hex digits, as {where}.")
    return keys


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--receipt", "saved", metavar="FILE", multiple=True, help="A receipt, a view, or a saved answer.")
@click.option("--key", "keys", metavar="HEX", multiple=True, callback=_public_keys, help="A server key that you trust.")
@click.option("--mine", metavar="KEY", multiple=True, callback=_public_keys, help="A public key that you signed with.")
@click.option("--seed", "seeds", metavar="TEXT", multiple=True, help="A seed that you sent to this table.")
@click.option(
    "--bots",
    type=click.Choice(["quick", "all"], case_sensitive=False),
    default="quick",
    help="Which bots to run again. all adds the strong ones, which are slow.",
)
@click.option("--table", metavar="ID", help="Take only this table from a file. The start of its id will do.")
@click.option("--explain", "n", metavar="N", type=int, help="Say who made entry N, and what they could see and play.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one line a record.")
def verify(
    files: Sequence[str],
    saved: Sequence[str],
    keys: Sequence[str],
    mine: Sequence[str],
    seeds: Sequence[str],
    bots: WhichBots,
    table: str | None,
    n: int | None,
    as_json: bool,
) -> None:
    """Check that finished games were dealt and played fairly, and say what is proven.

    FILE is a table's record, your export or a tournament's record, gzipped or not, or - for standard input. It can also
    be the URL of a table or a tournament, with your token in KIFU_TOKEN if that is private. For a tournament, the
    standings are checked too. --receipt, --key, --mine and --seed can be repeated.

    The exit status is 0 if every check holds, 1 if one fails, and otherwise 2 if a file is no record.
    """
    takes_one = "--explain" if n is not None else "--seed" if seeds else None
    if takes_one and len(files) > 1:
        raise click.UsageError(f"{takes_one} takes one FILE.")
    console, errors = plain_console(), plain_console(stderr=True)
    receipts = [receipt for path in saved for receipt in read_receipts(path)]
    read = partial(read_sources, table=table, fetch_keys=not keys, whole=not takes_one)
    first = read(files[0]) if len(files) == 1 else []
    # When both streams are a terminal, the bar and the reports use one console, which keeps the bar below them.
    bar = console if console.is_terminal and errors.is_terminal else errors
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=bar, transient=True, disable=not bar.is_terminal) as progress:
        strong = progress.add_task("Running strong bots", visible=False)
        options = AuditOptions(receipts, keys, mine, seeds, bots, n, partial(_show_progress, progress, strong))
        if not first or (not takes_one and (first[0].item or is_tournament(first[0].record))):
            batch = _Batch(console, bar, options, as_json=as_json)
            for source in _each_source(files, (lambda path: first) if first else read, progress):
                batch.verify(source)
            raise SystemExit(batch.finish())
        file = audit_record(only(first), options)
    if n is not None:
        _explain(console, file, n, as_json=as_json)
    elif as_json:
        _print_json(console, _as_json(file))
    else:
        print_report(console, file)
    raise SystemExit(VERIFIED if file.audited.report.ok else FAILED)


def _show_progress(progress: Progress, task: TaskID, done: int, total: int) -> None:
    if done == 1:
        progress.reset(task)
    progress.update(task, completed=done, total=total, visible=done < total)


def _each_source(
    paths: Sequence[str], read: Callable[[str], list[Source]], progress: Progress
) -> Iterator[Source | Unusable]:
    """Reads one file at a time. The bar counts each as one record until it is read."""
    total = len(paths)
    task = progress.add_task("Verifying", total=total)
    for path in paths:
        try:
            sources: Sequence[Source | Unusable] = read(path)
        except Unusable as error:
            sources = [error]
        total += len(sources) - 1
        for source in sources:
            yield source
            progress.update(task, total=total, advance=1)


class _Batch:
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
            _print_json(self._console, place | _as_json(file))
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
            _print_json(self._console, {"file": source.path} | msgspec.to_builtins(file.report))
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
        print_explanation(console, explanation, table.game, seat_names(table, file.names), file.options.mine)


def _as_json(file: RecordFile) -> dict[str, object]:
    listed = file.source.server_keys
    about = {"keys_from": listed.url if listed else None, "note": file.note}
    return {**msgspec.to_builtins(file.audited.report), **{name: text for name, text in about.items() if text}}


def _print_json(console: Console, plain: object) -> None:
    # The output is ASCII, so that control characters in a player's seed cannot reach the terminal.
    console.out(json.dumps(plain))
