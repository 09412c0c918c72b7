"""Two games that differ only in what a viewer may not know look the same to that viewer, at every step."""

from dataclasses import replace
from functools import cache
from random import Random

from domain.canonical import jcs
from domain.refusals import IllegalMove
from kifu import Viewer
from kifu.viewer import ALL
from tests.games.test_conformance import stories
from tests.support.kits import every_game, every_table, kit_of

TWINS_A_VIEWER = 6


@cache
def twins(game, seats):
    """(viewer's seat, story, twin) triples, for a spectator and for the first and the last seat."""
    rng, found = Random(3), []
    for seat in (None, 0, seats - 1):
        wanted = len(found) + TWINS_A_VIEWER
        for _ in range(400):
            whole = rng.choice(stories(game, seats))
            story = whole.cut(rng.randrange(len(whole.moves)))
            twin = kit_of(game).twin(story, seat, rng)
            if twin and twin.end() and twin.end().facts != story.end().facts:
                found.append((seat, story, twin))
            if len(found) == wanted:
                break
        assert len(found) == wanted, "the kit finds too few twins"
    return found


def answer(position, seat, action):
    try:
        position.decide(action, seat)
    except IllegalMove as refusal:
        return refusal.code, refusal.detail
    return "accepted"


def observed(story, seat, probes, view):
    """All that the viewer can fetch, step by step. A seat that is waited for also tries each probe at the end."""
    viewer, names, told = Viewer(seat), "ABCDEF"[: story.seats], 0
    for position in story.positions():
        facts, told = viewer.audible(position.facts[told:]), len(position.facts)
        choices = story.game.choices(position.state, seat) if seat in position.waiting else None
        sentences = [view.tell(fact, names) for fact in facts]
        yield jcs([view.see(position.state, viewer), position.waiting, position.result, choices, facts, sentences])
    if seat in position.waiting:
        yield [answer(position, seat, probe) for probe in probes]
        yield story.game.parts.basic_bot(position.sight(seat), Random(0))


def leaks(game, seats, view):
    rng, found = Random(4), 0
    for seat, story, twin in twins(game, seats):
        end = story.end()
        probes = [kit_of(game).any_action(end, seat, rng) for _ in range(40)] if seat in end.waiting else []
        found += list(observed(story, seat, probes, view)) != list(observed(twin, seat, probes, view))
    return found


@every_table
def test_nothing_that_a_viewer_may_not_know_changes_what_they_can_fetch(game, seats):
    assert leaks(game, seats, game) == 0


@every_game
def test_the_comparison_catches_a_leaky_view(game):
    leaky = replace(game, see=lambda state, viewer: game.see(state, ALL))
    assert leaks(game, game.seat_counts[0], leaky) > 0
