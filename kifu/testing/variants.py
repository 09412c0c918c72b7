"""Plays a game again with one small change to its luck or to a simultaneous move, and notes who can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from kifu.errors import IllegalMove
from kifu.testing.json_values import Change, encoded
from kifu.testing.kit import swapped
from kifu.testing.luck import Draw, Rigged
from kifu.testing.play import Position
from kifu.testing.sample import Playout, Sample
from kifu.values import Fact
from kifu.viewer import Viewer

_VARIANTS_OF_THE_DEAL = 48
_VARIANTS_OF_A_MOVE = 8
_FOLLOW_ONE_IN = 4
_MOVES_FOLLOWED = 10


def viewer_name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A position, the facts of the step that led to it, and what each seat and a spectator (`None`) see there."""

    position: Position[Any]
    facts: Sequence[Fact]
    seats: int

    @cached_property
    def views(self) -> dict[int | None, bytes]:
        return {seat: encoded(self.position.seen_by(seat)) for seat in (None, *range(self.seats))}

    def feed(self, seat: int | None) -> list[Fact]:
        return Viewer(seat).audible(self.facts)


@dataclass(frozen=True, eq=False)
class Comparison:
    """One step of a game, beside the same step of a variant."""

    number: int
    step: int
    original: Snapshot
    varied: Snapshot

    @cached_property
    def views(self) -> list[int | None]:
        """The viewers whose views differ."""
        return [seat for seat, view in self.original.views.items() if view != self.varied.views[seat]]

    @cached_property
    def feeds(self) -> list[int | None]:
        """The viewers who are told different facts."""
        return [seat for seat in self.original.views if self.original.feed(seat) != self.varied.feed(seat)]

    @cached_property
    def changed_facts(self) -> list[tuple[Fact, Fact]]:
        """The facts that have other values in the variant, each with its counterpart."""
        pairs = zip(self.original.facts, self.varied.facts, strict=False)
        return [(old, new) for old, new in pairs if type(old) is type(new) and old.to == new.to and old != new]

    @cached_property
    def unmatched_facts(self) -> list[Fact]:
        """The facts that only one of the two games has."""
        one, other = self.original.facts, self.varied.facts
        return [*(fact for fact in one if fact not in other), *(fact for fact in other if fact not in one)]

    def view_change(self, seat: int | None) -> Change:
        return Change.between(self.original.position.seen_by(seat), self.varied.position.seen_by(seat))


@dataclass(frozen=True)
class Variant:
    """The steps of a variant, from the one that was changed.

    They stop before the game ends or waits for other seats, because everyone may rightly know either.
    """

    steps: Sequence[Comparison]
    of_a_move: bool
    followed: bool
    """Whether it was played on past the step that was changed."""

    @cached_property
    def dealing(self) -> Comparison | None:
        """The first step at which any viewer can tell the variant from the game."""
        return next((step for step in self.steps if step.views or step.feeds), None)


def variants(sample: Sample) -> list[Variant]:
    """Variants of the first games: of the deal, and of the first moves that use luck or are made simultaneously."""
    rng, found = sample.rng("variants"), []
    for playout in sample.playouts[: 2 if sample.moves > 300 else 4]:
        originals = [
            Snapshot(position, playout.facts_of(step), sample.seats) for step, position in enumerate(playout.positions)
        ]
        for step, of_a_move, index, start in _changed_steps(sample, playout, rng):
            followed = index % _FOLLOW_ONE_IN == 0
            steps = _compared(sample, playout, originals, step, start, _MOVES_FOLLOWED if followed else 0)
            found.append(Variant(list(steps), of_a_move, followed))
    return [variant for variant in found if variant.steps]


def _changed_steps(sample: Sample, playout: Playout, rng: Random) -> Iterator[tuple[int, bool, int, Position[Any]]]:
    """The step, whether a move was changed, a running number within the step, and the variant's position after it."""
    story, positions = playout.story, playout.positions
    for step in [step for step, draws in enumerate(playout.draws) if draws][: sample.seats + 2]:
        sample.at(playout.number, step)
        draws = [draw for draw in playout.draws[step] if _can_vary(draw)]
        for index in range((_VARIANTS_OF_A_MOVE if step else _VARIANTS_OF_THE_DEAL) if draws else 0):
            draw = rng.choices(draws, [min(len(draw.outcome), 8) for draw in draws])[0]
            chance = _rigged(playout, draw, _varied(draw, sample.seats, rng))
            if step == 0:
                yield step, False, index, Position.started(story.game, story.seats, story.options, chance)
            elif position := _after(replace(positions[step - 1], chance=chance), *story.moves[step - 1]):
                yield step, False, index, position
    simultaneous = [
        step
        for step in range(1, len(positions))
        if set() < set(positions[step].waiting) < {*positions[step - 1].waiting}
    ]
    for step in simultaneous[: sample.seats]:
        sample.at(playout.number, step)
        seat, made = story.moves[step - 1]
        others = [action for action in positions[step - 1].legal(seat) if action != made]
        for index, action in enumerate(rng.choices(others, k=_VARIANTS_OF_A_MOVE // 2) if others else ()):
            if position := _after(positions[step - 1], seat, action):
                yield step, True, index, position


def _can_vary(draw: Draw) -> bool:
    if draw.method == "shuffle":
        return any(item != draw.outcome[0] for item in draw.outcome)
    return bool(draw.outcome) and draw.bound > 1


def _varied(draw: Draw, seats: int, rng: Random) -> object:
    """The draw's result with two items exchanged, or one number changed."""
    outcome, size = list(draw.outcome), len(draw.outcome)
    if draw.method == "shuffle":
        # Hands are dealt from an end, and may be a small part of the pack.
        near_an_end = rng.randrange(min(size, 2 * seats))
        one = rng.choice([near_an_end, near_an_end, size - 1 - near_an_end, rng.randrange(size)])
        return swapped(outcome, one, rng.choice([i for i, item in enumerate(outcome) if item != outcome[one]]))
    if draw.method == "below":
        return (outcome[0] + rng.randrange(1, draw.bound)) % draw.bound
    die = rng.randrange(size)
    outcome[die] = 1 + (outcome[die] - 1 + rng.randrange(1, draw.bound)) % draw.bound
    return outcome


def _rigged(playout: Playout, draw: Draw, result: object) -> Rigged:
    return Rigged(playout.story.chance, {draw.label: lambda _: result})


def _after(position: Position[Any], seat: int, action: object) -> Position[Any] | None:
    try:
        return position.after(action, seat)
    except IllegalMove:
        return None


def _compared(
    sample: Sample, playout: Playout, originals: Sequence[Snapshot], first: int, position: Position[Any], moves: int
) -> Iterator[Comparison]:
    told = len(playout.positions[first - 1].facts) if first else 0
    for step in range(first, first + moves + 1):
        sample.at(playout.number, step)
        if not position.waiting or position.waiting != playout.positions[step].waiting:
            return
        yield Comparison(playout.number, step, originals[step], Snapshot(position, position.facts[told:], sample.seats))
        if step == first + moves or not (following := _after(position, *playout.story.moves[step])):
            return
        told, position = len(position.facts), following
