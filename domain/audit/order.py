"""The `chain` check apart from hashes: each entry is readable, in order, and obeys the seating rules."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.audit.json_values import bytes_of, exact, fields_of, moment_of, shown
from domain.audit.report import Fault, Findings
from domain.audit.walkovers import check_all_kept, check_tournament_seating
from domain.canonical import jcs
from domain.games import VERSIONS
from domain.table.aggregate import Seat, Table
from domain.table.entries import (
    LONGEST_SEED,
    AnyEntry,
    AnyMoved,
    Assigned,
    Cancelled,
    Declined,
    Extended,
    Finished,
    Joined,
    KeptSeat,
    Left,
    Moved,
    Opened,
    Restored,
    Seating,
    Started,
)
from domain.table.evolve import evolve, opening
from kifu.values import type_name

# What every release has refused in a seed: Unicode 14's categories Cc, Cf, Cs, Zl and Zp, but for the two joiners. It
# is spelled out because later versions of Unicode add to them, and an honest record must verify on any Python.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180e\u200b\u200e\u200f\u2028-\u202e"
    r"\u2060-\u2064\u2066-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U00013438"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f]"
)


def check_order(table_id: str, stored: Sequence[object], findings: Findings, *, to_the_end: bool) -> list[AnyEntry]:
    """Returns the entries before the first that is unreadable or out of place. It runs no game's rules."""
    entries: list[AnyEntry] = []
    try:
        opened = _check_opening(_read(stored[0], 1))
        if opened.table != table_id:
            detail = "These entries are another table's."
            findings.fail(1, Fault("chain", detail, shown(opened.table), shown(table_id)))
        entries.append(opened)
        table = opening(opened, b"")
        for n, raw in enumerate(stored[1:], 2):
            entry = _read(raw, n)
            _check_place(table, entry)
            if opened.tournament and table.status == "waiting":
                check_tournament_seating(table, entry)
            if fault := _date_fault(entry, entries[-1]) or _seed_fault(entry):
                findings.fail(n, fault)
            table = _apply_seating(table, entry)
            entries.append(entry)
    except Fault as fatal:
        findings.fail(len(entries) + 1, fatal)
        return entries
    if _must_start(table) or (to_the_end and not table.over):
        findings.fail(len(entries), truncation_fault(entries[-1], "started" if _must_start(table) else "an ending"))
    return entries


def truncation_fault(last: AnyEntry, lacking: str) -> Fault:
    detail = "The log stops here, and what had to follow is missing."
    return Fault("chain", detail, f"nothing after {_kind(last)}", lacking)


def _date_fault(entry: AnyEntry, previous: AnyEntry) -> Fault | None:
    if entry.at < previous.at:
        return Fault(
            "chain", "This entry is dated before the one that it follows.", entry.at, f"{previous.at} or later"
        )
    if entry.at != previous.at and isinstance(entry, Started | Finished):
        return Fault("chain", "This entry is dated later than the one that caused it.", entry.at, previous.at)
    return None


def _seed_fault(entry: AnyEntry) -> Fault | None:
    if isinstance(entry, Joined) and (len(entry.seed) > LONGEST_SEED or UNPRINTABLE.search(entry.seed)):
        allowed = f"up to {LONGEST_SEED} printable characters"
        return Fault("chain", "No player can have sent this seed.", shown(entry.seed), allowed)
    return None


def _read(raw: object, n: int) -> AnyEntry:
    """Parses entry `n`. Its options, action and facts stay raw JSON, which the `moves` check reads."""
    # Most entries are moves, and one type is read several times as fast as a union.
    is_move = fields_of(raw).get("type") == "moved"
    try:
        entry: AnyEntry = msgspec.convert(raw, AnyMoved if is_move else AnyEntry)
        # Parsing fills in missing defaults. A move's are all null, and the `moves` check compares its contents.
        if isinstance(entry, Moved | Started):
            fields = fields_of(raw)
            whole = all(fields.get(optional, "") is not None for optional in ("signed", "bot", "plan", "step"))
            whole = whole and fields_of(fields.get("plan")).get("signed", "") is not None
        else:
            whole = jcs(entry) == exact(raw)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Fault("chain", f"This entry is unreadable: {str(error)[:200]}.", shown(raw), "an entry") from None
    if not whole:
        raise Fault("chain", "This entry is not in the form that is stored.", shown(raw), "an entry")
    if entry.n != n:
        raise Fault("chain", "An entry is missing or out of place.", f"entry {entry.n}", f"entry {n}")
    if moment_of(entry.at) is None:
        raise Fault("chain", "This entry's time is unreadable.", shown(entry.at), "a time in UTC, to the millisecond")
    return entry


def unknown_rules(opened: object) -> str | None:
    """Returns a message if the `opened` entry names a game or a version of its rules that is not installed."""
    game, rules = map(fields_of(opened).get, ("game", "rules"))
    if not isinstance(game, str) or type(rules) is not int or (game, rules) in VERSIONS:
        return None
    known = any(game == known_game for known_game, _ in VERSIONS)
    what = f"version {shown(rules)} of the rules of {game}" if known else f"the game {shown(game)}"
    return f"This version of Kifu does not know {what}. A newer one may."


def _check_opening(entry: AnyEntry) -> Opened[Any]:
    if not isinstance(entry, Opened):
        raise Fault("chain", "The record does not begin with its table's opening.", _kind(entry), "opened")
    if why := unknown_rules({"game": entry.game, "rules": entry.rules}):
        raise Fault("chain", why)
    counts = VERSIONS[entry.game, entry.rules].seat_counts
    if len(entry.seats) not in counts:
        allowed = " or ".join(map(str, counts))
        raise Fault("chain", "The game is not for that many.", f"{len(entry.seats)} seats", f"{allowed} seats")
    kept_for = [seat.player for seat in entry.seats if isinstance(seat, KeptSeat)]
    if len(set(filter(None, kept_for))) < len(kept_for):
        raise Fault("chain", "Seats are kept for the same player, or for nobody.", shown(kept_for), "one seat a player")
    if entry.tournament:
        check_all_kept(entry)
    if bytes_of(entry.key, 32) is None:
        raise Fault("chain", "The table's key is unreadable.", shown(entry.key), "64 hex digits")
    return entry


def _check_place(table: Table, entry: AnyEntry) -> None:
    if table.status == "playing":
        if isinstance(entry, Opened | Seating | Started | Cancelled):
            raise Fault("chain", "This cannot happen once the game has started.", _kind(entry), "the game to go on")
    elif table.over:
        raise Fault("chain", f"The record goes on after the table was {table.status}.", _kind(entry), "nothing more")
    elif _must_start(table):
        if not isinstance(entry, Started):
            raise Fault("chain", "Every seat was taken, so the game had to start.", _kind(entry), "started")
    elif isinstance(entry, Joined):
        _check_joining(table, entry)
    elif isinstance(entry, Assigned):
        _check_assignment(table, entry)
    elif isinstance(entry, Declined):
        if not _seat(table, entry.seat).kept_in:
            raise Fault("chain", f"Seat {entry.seat} was not kept for anyone.", "declined", "a seat that was kept")
    elif isinstance(entry, Left):
        seat = _seat(table, entry.seat)
        if not (seat.player or seat.kept_for):
            raise Fault("chain", f"No player had seat {entry.seat} to give up.", "left", "a seat that is held or kept")
    elif not (isinstance(entry, Cancelled | Restored) or (isinstance(entry, Extended) and table.opened.tournament)):
        raise Fault(
            "chain", "This cannot happen while a seat is empty.", _kind(entry), "a change of seats, or cancelled"
        )


def _apply_seating(table: Table, entry: AnyEntry) -> Table:
    """Applies an entry to the table's seats and status, but not to its game."""
    match entry:
        case Joined() | Left() | Declined() | Assigned() | Cancelled():
            return evolve(table, entry)
        case Started():
            return replace(table, status="playing")
        case Finished():
            return replace(table, status="finished")
        case _:
            return table


def _must_start(table: Table) -> bool:
    return table.status == "waiting" and all(seat.taken for seat in table.seats)


def _check_joining(table: Table, entry: Joined) -> None:
    seat, joiner = _seat(table, entry.seat), f"{shown(entry.player)} in seat {entry.seat}"
    if seat.taken or not entry.player:
        raise Fault("chain", "The seat was taken already, or nobody is named.", joiner, "a player in an empty seat")
    if seat.closed:
        raise Fault("chain", "The seat was closed.", joiner, "a seat that is open or kept")
    if seat.kept_for not in (None, entry.player):
        raise Fault("chain", "The seat was kept for someone else.", joiner, shown(seat.kept_for))
    if table.seat_of(entry.player) is not None or table.seat_kept_for(entry.player) not in (None, entry.seat):
        raise Fault("chain", "This player has another seat at the table.", joiner, "one seat a player")


def _check_assignment(table: Table, entry: Assigned) -> None:
    _seat(table, entry.seat)
    if isinstance(entry.to, KeptSeat) and (not entry.to.player or table.has_seat_for(entry.to.player)):
        detail = "The seat is kept for a player who has one already, or for nobody."
        raise Fault("chain", detail, shown(entry.to.player), "one seat a player")


def _seat(table: Table, number: int) -> Seat:
    if number not in range(len(table.seats)):
        raise Fault("chain", "There is no such seat.", f"seat {number}", f"seat 0 to {len(table.seats) - 1}")
    return table.seats[number]


def _kind(entry: AnyEntry) -> str:
    return type_name(type(entry))
