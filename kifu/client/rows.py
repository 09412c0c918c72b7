"""Turns records into a row for each move, for a data frame or a CSV file."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TypedDict

from domain.canonical import jcs
from kifu.client.answers import By, Level, Record, Score, Verdict


class MoveRow(TypedDict):
    table: str
    game: str
    seats: int
    n: int
    at: datetime
    seat: int
    player: str | None
    name: str | None
    level: Level | None
    by: By
    decision: int
    seconds: float
    type: str
    action: str
    rank: int | None
    score: Score | None
    reason: str | None
    ruling: Verdict | None


def move_rows(records: Iterable[Record]) -> list[MoveRow]:
    """Returns a row for each move of each record. Every row has the same columns, whatever its game."""
    return [row for record in records for row in _rows_of(record)]


def _rows_of(record: Record) -> Iterator[MoveRow]:
    entries, names = record["entries"], record.get("names") or []
    opened, result = entries[0], entries[-1].get("result")
    scores, rulings = result["scores"] if result else None, record.get("rulings")
    players: dict[int, str] = {}
    levels: dict[int, Level | None] = {number: seat.get("level") for number, seat in enumerate(opened["seats"])}
    for entry in entries:
        if entry["type"] == "joined":
            players[entry["seat"]] = entry["player"]
        elif entry["type"] == "assigned":
            levels[entry["seat"]] = entry["to"].get("level")
        elif entry["type"] == "moved":
            seat, at = entry["seat"], datetime.fromisoformat(entry["at"])
            yield {
                "table": record["table"],
                "game": opened["game"],
                "seats": len(levels),
                "n": entry["n"],
                "at": at,
                "seat": seat,
                "player": None if levels[seat] else players[seat],
                "name": names[seat] if seat < len(names) else None,
                "level": levels[seat],
                "by": entry["by"],
                "decision": entry["decision"],
                "seconds": (at - datetime.fromisoformat(entries[entry["decision"] - 1]["at"])).total_seconds(),
                "type": entry["action"]["type"],
                "action": jcs(entry["action"]).decode(),
                "rank": result["ranks"][seat] if result else None,
                "score": scores[seat] if scores else None,
                "reason": result["reason"] if result else None,
                "ruling": rulings[-1]["verdict"] if rulings else None,
            }
