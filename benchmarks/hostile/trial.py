"""Runs one hostile load against a new server with its default settings, and says what came of it."""

import math
from collections.abc import Sequence

from msgspec import Struct

from benchmarks.hostile.caller import Load, Tally, under_way
from benchmarks.hostile.loads import Part, Target
from benchmarks.hostile.player import BOT_GIVEN_UP_SECONDS, Timings, timed
from benchmarks.measuring.client import connected
from benchmarks.measuring.installation import new_installation
from benchmarks.measuring.processes import MEGABYTE, peak_rss
from benchmarks.measuring.report import verdict

SLOWER_AT_MOST = 3
BOT_SECONDS_AT_MOST = 2
MEGABYTES_AT_MOST = 400

HEADINGS = (
    "median ms (idle)",
    f"ratio, at most {SLOWER_AT_MOST}",
    "p99 ms (idle)",
    f"bot s (idle), at most {BOT_SECONDS_AT_MOST}",
    f"peak MB, at most {MEGABYTES_AT_MOST}",
)


class Trial(Struct, frozen=True):
    idle: Timings
    loaded: Timings
    megabytes: float
    tally: Tally
    notes: Sequence[str]

    def row(self) -> list[str]:
        idle, loaded = self.idle, self.loaded
        ratio = loaded.median_ms / idle.median_ms
        bot = f"over {BOT_GIVEN_UP_SECONDS}" if math.isinf(loaded.bot_seconds) else f"{loaded.bot_seconds:.2f}"
        return [
            f"{loaded.median_ms:.2f} ({idle.median_ms:.2f})",
            f"{ratio:.2f}×, {verdict(ratio <= SLOWER_AT_MOST)}",
            f"{loaded.p99_ms:.1f} ({idle.p99_ms:.1f})",
            f"{bot} ({idle.bot_seconds:.2f}), {verdict(loaded.bot_seconds <= BOT_SECONDS_AT_MOST)}",
            f"{self.megabytes:.0f}, {verdict(self.megabytes <= MEGABYTES_AT_MOST)}",
        ]

    def answered(self) -> str:
        answers = ", ".join(f"{times:,} × {answer}" for answer, times in self.tally.answers.items()) or "no answer"
        used = f"the caller read {self.tally.received / MEGABYTE:.1f} MB with {self.tally.cores:.2f} of a core"
        return "; ".join([answers, used, *self.notes])


def run(part: Part, seconds: float, bot_answers: int, scale: float) -> Trial:
    with (
        new_installation() as installation,
        installation.serving(rate_limits="on") as server,
        connected(installation, server) as client,
    ):
        # The first moves fill the caches, and the first search starts the bots' process.
        timed(client, seconds / 10, bot_answers=1)
        idle, target = timed(client, seconds / 2, bot_answers), Target(installation, server, scale)
        with under_way(Load(server.port, part.prepare(target))) as caller:
            loaded = timed(client, seconds + scale * part.extra_seconds, bot_answers)
            return Trial(idle, loaded, peak_rss(server.process.pid), caller.stop(), target.notes())
