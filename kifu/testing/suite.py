"""Runs every check on a game, and reports what was and was not checked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from kifu import forms
from kifu.errors import Malformed
from kifu.game import AnyGame
from kifu.sentences import counted, listed
from kifu.testing import conformance
from kifu.testing.failures import Stalled, described, watched
from kifu.testing.hash_seed import check_hash_seed
from kifu.testing.kit import Kit
from kifu.testing.kit_twins import check_twins
from kifu.testing.leaks import check_leaks
from kifu.testing.probes import bounds_of, choices_of
from kifu.testing.rules import RuleBroken, Violation
from kifu.testing.sample import Sample
from kifu.testing.secrecy import secrecy
from kifu.testing.variants import variants

_CHECKS = (
    conformance.check_labels,
    conformance.check_results,
    conformance.check_facts,
    conformance.check_sentences,
    conformance.check_views,
    conformance.check_legal_actions,
    conformance.check_refusals,
    conformance.check_open_decisions,
    conformance.check_drawing,
    conformance.check_basic_bot,
    conformance.check_conservation,
)
_MOST_SEAT_COUNTS = 8
_STRONG_BOT_PATIENCE = 12


@dataclass
class Report:
    """What a run that passed covered. `str` gives it as `kifu check-game` prints it."""

    game: AnyGame
    seed: int
    samples: list[Sample] = field(default_factory=list, repr=False)
    twins: int = 0
    """How many of the kit's twins were compared."""
    secrecy: list[str] = field(default_factory=list)
    """Lines that say what is public and what is private."""
    not_run: dict[str, str] = field(default_factory=dict)
    """For each rule that was not checked, the reason."""

    def __str__(self) -> str:
        seats = listed([str(count) for count in sorted({sample.seats for sample in self.samples})])
        games = counted(sum(len(sample.playouts) for sample in self.samples), "game")
        moves = counted(sum(sample.moves for sample in self.samples), "move")
        options = counted(len({repr(sample.options) for sample in self.samples}), "set")
        return "\n".join(
            [
                f"{self.game.id}, version {self.game.version}, passed with seed {self.seed}.",
                f"Played {games} and {moves}, with {seats} seats and {options} of options.",
                *self.secrecy,
                *(f"Not run: `{rule}`, because {reason}." for rule, reason in self.not_run.items()),
            ]
        )


def check_game(game: AnyGame, *, seed: int = 0, seats: int | None = None, timeout: float = 10) -> Report:
    """Checks a game against every rule, and raises `RuleBroken` for the first that it breaks.

    `seats` checks one seat count only. `timeout` is the CPU time in seconds that one position may take.
    """
    __tracebackhide__ = True
    if seats is not None and seats not in game.seat_counts:
        raise ValueError(f"{game.id} is for {game.seat_counts[0]} to {game.seat_counts[-1]} seats.")
    _check_parts(game)
    report, kit = Report(game, seed), Kit.of(game)
    for count in _seat_counts(game) if seats is None else [seats]:
        sample = Sample(game, count, kit.options, seed)
        with _reported(sample, timeout):
            _check_kit_options(sample)
            _check_sample(sample, report, games=4, moves=200)
            report.twins += check_twins(sample)
        if count == game.seat_counts[0]:
            _check_once(sample, report, timeout)
    if not kit.assert_conserved:
        report.not_run["kit-conserved"] = "the game has no kit with `assert_conserved`"
    if not report.twins:
        cause = "the kit's `twin` made no twin" if kit.twin else "the game has no kit with `twin`"
        report.not_run["kit-twins"] = f"{cause}. Secrets were checked only where they are dealt"
    return report


def _seat_counts(game: AnyGame) -> Sequence[int]:
    counts = game.seat_counts
    return counts if len(counts) <= _MOST_SEAT_COUNTS else [*counts[: _MOST_SEAT_COUNTS - 1], counts[-1]]


def _check_parts(game: AnyGame) -> None:
    for name in ("basic_bot", "strong_bot", "draw", "web", "kit"):
        getattr(game.parts, name)
        if reason := game.parts.failures.get(name):
            raise RuleBroken(game.id, "loads", f"`{name}` did not load: {reason}")


def _check_kit_options(sample: Sample) -> None:
    try:
        for options in (sample.kit.options, sample.kit.shortest_options):
            sample.game.read_options(options, sample.seats)
    except Malformed as refusal:
        raise Violation("kit-options", refusal.detail) from None


def _check_sample(sample: Sample, report: Report, *, games: int, moves: int) -> None:
    sample.play(games, moves)
    for check in _CHECKS:
        check(sample)
    varied = variants(sample)
    check_leaks(sample, varied)
    report.secrecy = report.secrecy or secrecy(sample, varied)
    report.samples.append(sample)


def _check_once(sample: Sample, report: Report, timeout: float) -> None:
    """The checks that are too slow to repeat for every seat count."""
    with _reported(sample, timeout):
        option_sets = list(_other_options(sample))
    for options in option_sets:
        other = Sample(sample.game, sample.seats, options, sample.seed)
        with _reported(other, timeout):
            _check_sample(other, report, games=1, moves=50)
    with _reported(sample, _STRONG_BOT_PATIENCE * timeout):
        conformance.check_strong_bot(sample)
        if reason := check_hash_seed(sample):
            report.not_run["hash-seed"] = reason


def _other_options(sample: Sample) -> Iterator[Mapping[str, object]]:
    """The kit's shortest options, then each value of a boolean or a choice and each number's least, one at a time."""
    game, candidates = sample.game, [sample.kit.shortest_options]
    for name, form in forms.schema_of(game.options).fields.items():
        least = bounds_of(form)[0]
        values = choices_of(form) or ([] if least is None else [least])
        candidates += [{**sample.options, name: value} for value in values]
    tried = {game.read_options(sample.options, sample.seats)}
    for options in candidates:
        # A game may refuse some combinations.
        with suppress(Malformed):
            if (read := game.read_options(options, sample.seats)) not in tried:
                tried.add(read)
                yield options


@contextmanager
def _reported(sample: Sample, timeout: float) -> Iterator[None]:
    """Turns whatever goes wrong in the block into a `RuleBroken` that names the sample's place."""
    __tracebackhide__ = True
    try:
        with watched(lambda: sample.progress, timeout):
            yield
    except Violation as violation:
        rule, detail = violation.rule, violation.detail
    except Stalled as stall:
        rule, detail = "ends", described(stall)
    except (Exception, SystemExit) as error:
        rule, detail = "no-errors", described(error)
    else:
        return
    flags = f"--seed {sample.seed} --seats {sample.seats}"
    raise RuleBroken(sample.game.id, rule, detail, where=sample.where, flags=flags) from None
