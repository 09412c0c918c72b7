"""Prints what `kifu bot` does, and saves its games."""

import json
import reprlib
from collections import Counter
from pathlib import Path

from domain.audit import Report
from kifu.bot_file import traceback_of
from kifu.client import Client, ClientError, NotVerified, Summary, View, table_bot
from kifu.client.listener import Failure
from kifu.client.table_bot import TRIES
from service.cli.terminal.text import counted, plain_console, say

_LEGAL_SHOWN = 12


class BotLog:
    """Prints results to standard output, and failures to standard error."""

    def __init__(self, client: Client, records: Path | None, *, resigns: bool) -> None:
        self._client, self._records, self._resigns = client, records, resigns
        self._out, self._errors = plain_console(), plain_console(stderr=True)
        self._ranks: Counter[int] = Counter()
        self._verified = self._cancelled = 0
        self.faults = 0
        """How many tables had a record that failed its audit, or were resigned for the bot's failure."""

    def joined(self, view: View) -> None:
        rivals = ", ".join(seat["name"] for seat in view["seats"] if seat["seat"] != view["you"])
        say(self._out, f"{_title(view)} joined, with {rivals}")

    def declined(self, table: Summary, why: str) -> None:
        say(self._out, f"{_title(table)} declined: {why}")

    def failed(self, failure: Failure) -> None:
        view, decision = failure.view, failure.view["decision"]
        legal = decision["legal"] if decision else []
        what = "raised an exception" if failure.raised else f"gave an illegal action: {failure.error}"
        say(self._errors, f"{_title(view)} seat {view['you']}, entry {view['n']}: choose {what}", "bold red")
        more = f" and {len(legal) - _LEGAL_SHOWN} more" if len(legal) > _LEGAL_SHOWN else ""
        for line in [
            *_cause(failure),
            f"State: {json.dumps(view['state'])}",
            f"Legal: {json.dumps(legal[:_LEGAL_SHOWN])}{more}",
            f"View: {self._client.url}/v1/tables/{view['id']}?at={view['n']}",
        ]:
            say(self._errors, f"  {line}")

    def gave_up(self, view: View) -> None:
        self.faults += self._resigns
        then = "Resigning." if self._resigns else "The table waits, with its clock running, for a restart of the bot."
        say(self._errors, f"{_title(view)} choose failed {TRIES} times at entry {view['n']}. {then}", "red")

    def over(self, view: View, report: Report | None) -> None:
        result, seat = view["result"], view["you"]
        if result is None or seat is None:
            self._cancelled += 1
            say(self._out, f"{_title(view)} {'cancelled' if result is None else 'over'}")
            return
        self._ranks[result["ranks"][seat]] += 1
        self._verified += report is not None
        verdict = f"verified: {_proven(report, seat)}" if report else "NOT verified"
        say(self._out, f"{_title(view)} rank {result['ranks'][seat]} of {len(result['ranks'])}, {verdict}")
        if self._records:
            try:
                say(self._out, f"  {self._client.save_record(view, self._records / (view['id'] + '.json'))}")
            except (ClientError, OSError) as error:
                say(self._errors, f"{_title(view)} The record was not saved: {error}", "red")

    def trouble(self, table: str, error: ClientError) -> None:
        self.faults += isinstance(error, NotVerified)
        say(self._errors, f"{table}  {error}", "bold red")

    def print_totals(self) -> None:
        ranks = "".join(f" Rank {rank}: {count}." for rank, count in sorted(self._ranks.items()))
        cancelled = f" {self._cancelled} cancelled." if self._cancelled else ""
        finished = counted(self._ranks.total(), "game")
        say(self._out, f"{finished} finished, {self._verified} verified.{ranks}{cancelled}", "bold")


def _title(table: View | Summary) -> str:
    return f"{table['id']}  {table['game']} "


def _proven(report: Report, seat: int) -> str:
    proof = report.proof
    parts = {"deal": proof.deal.proven, "own moves": proof.seats[seat].proven}
    if report.bots.checked or report.bots.unchecked:
        parts["bots"] = proof.bots.proven
    return ", ".join(f"{part} {'proven' if proven else 'not proven'}" for part, proven in parts.items())


def _cause(failure: Failure) -> list[str]:
    if failure.raised:
        return traceback_of(failure.error, table_bot.__file__).splitlines()
    return [f"Action: {_action_text(failure.action)}"]


def _action_text(action: object) -> str:
    try:
        return json.dumps(action)[:1000]
    except (TypeError, ValueError, RecursionError):
        return reprlib.repr(action)
