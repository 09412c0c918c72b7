"""Prints a report's first lines: whether its checks hold, what that proves, and what rests on someone's word."""

from collections.abc import Iterator, Sequence

from rich.console import Console

from domain.audit import Check, Report, TwoHistories
from domain.audit.json_values import shown
from domain.audit.player_signatures import NOT_MINE
from domain.audit.report import SeatProof
from domain.rulings import SignedRuling, ruling_in_force
from kifu import listed
from projections.views.table import seat_names
from service.cli.terminal.download import is_encrypted
from service.cli.terminal.records import RecordFile
from service.cli.terminal.text import counted, moment, say

PROVEN, SERVER, CONDITIONAL = "proven", "server's word", "conditional"
_MOST_LISTED = 8

Claim = tuple[str, str]
"""How far something is shown, and why."""


def print_verdict(console: Console, file: RecordFile) -> None:
    report, title = file.audited.report, file.source.title
    if report.ok:
        say(console, f"VERIFIED: {title} passes every check. This is what that proves to you:", "bold green")
    else:
        first = report.faults[0]
        say(console, f"FAILED: {title} fails the {first.name} check at entry {first.n}.", "bold red")
        for line in (first.detail, *comparison(first)):
            say(console, f"  {line}")
        if report.proof.sound:
            say(console, "That need not be a forgery, and all else holds. This is what the record proves to you:")
    if report.proof.sound:
        for subject, (standing, why) in _claims(file):
            say(console, f"  {subject:<8}{standing:<15}{why}", None if standing == PROVEN else "yellow")
    for sent in report.proof.deal.missing_joins:
        warning = "If you sent it to this table, the server may have refused a deal that it did not like."
        say(console, f"No join has your seed {shown(sent.seed)}. {warning}", "bold yellow")
    if ruling := ruling_in_force(report.rulings):
        say(console, f"Ruling {ruling.n} is in force, of {moment(ruling.at)}: {ruled(ruling)}", "bold")
    if file.note:
        say(console, file.note, "bold")


def print_two_histories(console: Console, found: TwoHistories, titles: Sequence[str]) -> None:
    one, other = (titles[position] for position in found.records)
    say(console, f"TWO HISTORIES: {one} and {other} differ from entry {found.n} on.", "bold red")
    say(console, f"  The key {found.key} sealed both, for table {found.table[:64]}.")
    there = "One of them records a restore at that entry." if found.restored else "Neither records a restore there."
    say(console, f"  That is a forgery, or a restore from a backup. {there}")


def comparison(check: Check) -> Iterator[str]:
    if check.stored is not None:
        yield f"Stored:   {check.stored}"
        yield f"Expected: {check.expected}"


def ruled(ruling: SignedRuling) -> str:
    if ruling.result:
        scores = "" if ruling.result.scores is None else f" and scores {shown(ruling.result.scores)}"
        return f"the result is replaced, with ranks {shown(ruling.result.ranks)}{scores} by seat."
    words = {"dismissed": "a dispute is dismissed, which changes nothing.", "void": "the game is void."}
    return words.get(ruling.verdict, "the result stands as played.")


def _claims(file: RecordFile) -> Iterator[tuple[str, Claim]]:
    report, table = file.audited.report, file.audited.table
    assert table
    names = seat_names(table, file.names)
    yield "Key", _key(file)
    yield "Deal", _deal(file, names)
    for seat in report.proof.seats:
        if seat.basis != "no_player":
            standing, why = _seat(report, seat, names[seat.seat])
            yield f"Seat {seat.seat}", (standing, why + _taken_over(seat))
    yield "Bots", _bots(report)
    yield "Times", (SERVER, "Every time shown, all time off, and that no move was dropped or plan withdrawn.")


def _key(file: RecordFile) -> Claim:
    basis, listed_by = file.audited.report.proof.key, file.source.server_keys
    if basis == "named":
        return PROVEN, "The record is sealed by a key that you named."
    if basis == "receipts":
        return PROVEN, "The record is sealed by the key that signed your receipts."
    if listed_by:
        in_transit = "" if is_encrypted(listed_by.url) else " Over plain HTTP, anyone on the way could change both."
        return SERVER, f"{listed_by.url} lists the record's key today.{in_transit}"
    return "file's word", "Anyone can make a key. Name the server's with --key, or give a receipt."


def _deal(file: RecordFile, names: Sequence[str]) -> Claim:
    deal, witness = file.audited.report.proof.deal, file.audited.report.deal.witness
    if deal.basis == "no_deal":
        return "none", "The game never started."
    if witness is None:
        return SERVER, "Nothing here shows that all else was fixed before the server learned the last seed."
    who = f"{names[witness]} (seat {witness})"
    match deal.basis:
        case "your_signature":
            return PROVEN, "You signed the last seed, and all else was fixed before the server learned it."
        case "your_receipts" if deal.seed in file.options.seeds:
            return PROVEN, "Your receipts show that all else was fixed before the server learned your seed."
        case "your_receipts":
            fixed = "your receipts show that all else was fixed before the server learned it."
            return PROVEN, f"If {shown(deal.seed)} is the seed that you sent, {fixed}"
        case "seed_known":
            return SERVER, f"{who} gave the last seed, but the server had been sent it before."
        case _:
            return CONDITIONAL, f"{who} witnessed it. It is fair if that player is independent of the operator."


def _seat(report: Report, seat: SeatProof, name: str) -> Claim:
    moves = counted(seat.moves, "move")
    if seat.not_mine:
        shortened = [*map(str, seat.not_mine[:_MOST_LISTED])]
        shortened += [f"{len(seat.not_mine) - _MOST_LISTED} more"] if len(seat.not_mine) > _MOST_LISTED else []
        entries = f"{'entry' if len(seat.not_mine) == 1 else 'entries'} {listed(shortened)}"
        return (PROVEN if seat.proven else SERVER), f"{name}: {moves}. Not signed by you: {entries}, from {NOT_MINE}."
    keys = report.signed[seat.seat].keys
    match seat.basis:
        case "your_signatures":
            return PROVEN, f"{name}: you signed the join and all that followed, with {moves}."
        case "your_receipts":
            return PROVEN, f"{name}: {moves}, and you hold a receipt for each."
        case "one_key":
            return CONDITIONAL, f"{name}: one key signed the join and {moves}. They are real if it is that player's."
        case "several_keys":
            return CONDITIONAL, f"{name}: {len(keys)} keys signed the join and {moves}. Each must be that player's."
        case "partly_signed":
            unsigned = counted(report.signed[seat.seat].unsigned, "entry", "entries")
            return SERVER, f"{name}: {seat.signed_moves} of {moves} signed. The seat has {unsigned} with no signature."
        case _:
            return SERVER, f"{name}: {moves}, and nothing signed.{_uncovered(seat)}"


def _uncovered(seat: SeatProof) -> str:
    return " Your receipts do not cover every move and resignation." if seat.yours else ""


def _taken_over(seat: SeatProof) -> str:
    parts = [
        f"{counted(seat.planned, 'move')} by a plan" if seat.planned else "",
        counted(seat.timeouts, "timeout") if seat.timeouts else "",
        f"{counted(seat.stand_ins, 'move')} by a stand-in" if seat.stand_ins else "",
        "a forfeit" if seat.forfeited else "",
    ]
    return f" On the server's word: {listed([part for part in parts if part])}." if any(parts) else ""


def _bots(report: Report) -> Claim:
    counts, proof = report.bots, report.proof.bots
    moves = counted(counts.checked + counts.unchecked, "move")
    if not counts.checked + counts.unchecked:
        return "none", "No bot made a move."
    if proof.proven:
        return PROVEN, f"{moves}, each made again from only what its seat could see."
    causes = {
        "by a strong bot, which --bots all checks": proof.strong,
        "with no maker named": proof.no_maker,
        "by a bot that this Kifu cannot run": proof.unavailable,
    }
    unchecked = "; ".join(f"{count} {cause}" for cause, count in causes.items() if count)
    return SERVER, f"{counts.checked} of {moves} made again. Not checked: {unchecked}."
