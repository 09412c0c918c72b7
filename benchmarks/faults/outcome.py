"""What a fault run counted, and the violations that it found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from benchmarks.faults.players import Observed
from domain.audit import Report


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    tables: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    entries: Counter[str] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    retries: Counter[str] = field(default_factory=Counter)
    bots: Counter[str] = field(default_factory=Counter)
    receipts: int = 0
    signatures: int = 0
    streamed: int = 0
    notices: int = 0
    tournaments: int = 0
    violations: list[str] = field(default_factory=list)

    def count(self, record: Any, observed: Observed, report: Report) -> None:
        entries = record["entries"]
        self.tables[entries[0]["game"]] += 1
        self.endings[entries[-1]["result"]["reason"]] += 1
        self.entries.update(entry["type"] for entry in entries)
        self.moves.update(entry["by"] for entry in entries if entry["type"] == "moved")
        self.bots.update(checked=report.bots.checked, unchecked=report.bots.unchecked)
        self.signatures += sum("signed" in entry for entry in entries)
        self.receipts += len(observed.receipts)
