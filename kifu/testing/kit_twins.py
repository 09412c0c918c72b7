"""Checks that a viewer cannot tell a game from a twin, which the kit makes by changing one of its secrets."""

from collections.abc import Iterator, Sequence
from typing import Any

from kifu.generator import Generator
from kifu.testing.json_values import encoded, quoted
from kifu.testing.play import Position, Story
from kifu.testing.probes import probes, refusal_of
from kifu.testing.rules import Violation
from kifu.testing.sample import Sample
from kifu.testing.variants import viewer_name
from kifu.values import Action
from kifu.viewer import Viewer

TWINS_A_VIEWER = 6
_ATTEMPTS = 400


def twins(sample: Sample) -> Iterator[tuple[int | None, Story[Any], Story[Any]]]:
    """A viewer's seat, a game cut short and its twin, for a spectator and for the first and the last seat."""
    if not (make_twin := sample.kit.twin):
        return
    rng = sample.rng("twins")
    for seat in (None, 0, sample.seats - 1):
        found = 0
        for _ in range(_ATTEMPTS):
            playout = rng.choice(sample.playouts)
            story = playout.story.cut(rng.randrange(len(playout.story.moves) or 1))
            sample.at(playout.number, len(story.moves))
            twin = make_twin(story, seat, rng)
            if twin and (end := twin.end()) and end.facts != story.last().facts:
                yield seat, story, twin
                if (found := found + 1) == TWINS_A_VIEWER:
                    break


def check_twins(sample: Sample) -> int:
    """Returns how many twins were compared."""
    rng, compared = sample.rng("twin probes"), 0
    for seat, story, twin in twins(sample):
        tried = probes(sample, story.last(), seat, rng, 40) if seat is not None and seat in story.last().waiting else []
        if found := difference(story, twin, seat, tried):
            step, detail = found
            sample.at(sample.number, step)
            raise Violation("kit-twins", detail)
        compared += 1
    return compared


def difference(
    story: Story[Any], twin: Story[Any], seat: int | None, tried: Sequence[Action]
) -> tuple[int, str] | None:
    """The first step at which a viewer can tell two games apart, and how. A seat that is waited for tries `tried`."""
    names = [f"Player {number}" for number in range(story.seats)]
    told = [0, 0]
    for step, pair in enumerate(zip(story.positions(), twin.positions(), strict=False)):
        if pair[0].state != pair[1].state or pair[0].facts[told[0] :] != pair[1].facts[told[1] :]:
            one, other = (fetchable(position, seat, since, names) for position, since in zip(pair, told, strict=True))
            if detail := _first_unequal(seat, one, other):
                return step, detail
        told = [len(position.facts) for position in pair]
    if seat is not None and seat in story.last().waiting:
        one, other = (responses(end, seat, tried) for end in (story.last(), twin.last()))
        if detail := _first_unequal(seat, one, other):
            return len(story.moves), detail
    return None


def fetchable(position: Position[Any], seat: int | None, since: int, names: Sequence[str]) -> dict[str, object]:
    """All that a viewer can fetch in a position, with the feed from the fact at index `since`."""
    game, facts = position.game, Viewer(seat).audible(position.facts[since:])
    return {
        "the view": position.seen_by(seat),
        "who is waited for": position.waiting,
        "the result": position.result,
        "the legal actions": game.choices(position.state, seat)
        if seat is not None and seat in position.waiting
        else None,
        "the feed": facts,
        "the feed's sentences": [game.sentence(fact, names) for fact in facts],
    }


def responses(position: Position[Any], seat: int, tried: Sequence[Action]) -> dict[str, object]:
    """How each of a seat's actions is refused, and what the basic bot plays there."""
    bot = position.game.parts.basic_bot
    refusals = {f"the refusal of {quoted(action)}": refusal_of(position, seat, action) for action in tried}
    return {**refusals, "the basic bot's move": bot(position.observation(seat), Generator(0)) if bot else None}


def _first_unequal(seat: int | None, one: dict[str, object], other: dict[str, object]) -> str | None:
    for name, value in one.items():
        if encoded(value) != encoded(other[name]):
            return f"For {viewer_name(seat)}, {name} is {quoted(value)} in one and {quoted(other[name])} in the other."
    return None
