"""`kifu verify`: checks records, with no server and no database."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import click
import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TaskID

from domain.audit.bot_moves import WhichBots
from domain.audit.tournament import is_tournament
from projections.views.table import seat_names
from service.cli.terminal.batch import FAILED, VERIFIED, Batch
from service.cli.terminal.explanation import explanation_of, print_explanation
from service.cli.terminal.files import Unusable, read_receipts
from service.cli.terminal.records import AuditOptions, RecordFile, audit_record
from service.cli.terminal.report import print_report
from service.cli.terminal.sources import Source, only, read_sources
from service.cli.terminal.text import plain_console, print_json, say
from service.cli.terminal.verdict import print_verdict


def _public_keys(context: click.Context, option: click.Parameter, typed: Sequence[str]) -> list[str]:
    keys = [key.strip().lower() for key in typed]
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in keys):
        where = "the server lists it at /v1/keys" if option.name == "keys" else "your client gives its public key"
        raise click.BadParameter(f"A key is 64 hex digits, as {where}.")
    return keys


@click.command(short_help="Check that finished games were dealt and played fairly.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--receipt", "saved", metavar="FILE", multiple=True, help="A receipt, or a saved API answer that holds one."
)
@click.option("--key", "keys", metavar="HEX", multiple=True, callback=_public_keys, help="A server key that you trust.")
@click.option("--mine", metavar="KEY", multiple=True, callback=_public_keys, help="A public key that you signed with.")
@click.option("--seed", "seeds", metavar="TEXT", multiple=True, help="A seed that you sent to this table.")
@click.option(
    "--bots",
    type=click.Choice(["quick", "all"], case_sensitive=False),
    default="quick",
    help="Which bots' moves to make again. Default: quick, which leaves out the slow, strong bots.",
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

    FILE is a table's record, an export of your games or a tournament's record, gzipped or not, or - for standard input.
    It can also be the URL of a table or a tournament, with your token in KIFU_TOKEN if that is private. For a
    tournament, the standings are checked too. --receipt, --key, --mine and --seed can be repeated.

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
            batch = Batch(console, bar, options, as_json=as_json)
            for source in _each_source(files, (lambda path: first) if first else read, progress):
                batch.verify(source)
            raise SystemExit(batch.finish())
        file = audit_record(only(first), options)
    if n is not None:
        _explain(console, file, n, as_json=as_json)
    elif as_json:
        print_json(console, file.as_json())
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


def _explain(console: Console, file: RecordFile, n: int, *, as_json: bool) -> None:
    explanation, table = explanation_of(file, n), file.audited.table
    aside = plain_console(stderr=True) if as_json else console
    if not (as_json and file.audited.report.ok):
        print_verdict(aside, file)
    if explanation is None or table is None:
        say(aside, f"Entry {n} cannot be explained, because the record cannot be followed that far.")
    elif as_json:
        print_json(console, msgspec.to_builtins(explanation))
    else:
        print_explanation(console, explanation, table.game, seat_names(table, file.names), file.options.mine)
