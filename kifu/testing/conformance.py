"""The checks of every rule that needs no second game to compare with."""

import io
from collections.abc import Iterable
from typing import Any

import msgspec
from rich.console import Console

from kifu.errors import Malformed
from kifu.testing.failures import described
from kifu.testing.json_values import encoded, quoted
from kifu.testing.play import Position
from kifu.testing.probes import probes, refusal_of
from kifu.testing.rules import Violation
from kifu.testing.sample import Sample, accepted, bot_move
from kifu.values import Action, Fact, Result, competition_ranks
from kifu.viewer import ALL, SPECTATOR, Viewer


def check_labels(sample: Sample) -> None:
    first_used: dict[tuple[int, str], int] = {}
    for playout, step, _ in sample.steps():
        for draw in playout.draws[step]:
            if (key := (playout.number, draw.label)) in first_used:
                raise Violation("labels", f'The label "{draw.label}" was already used at move {first_used[key]}.')
            first_used[key] = step


def check_results(sample: Sample) -> None:
    for playout in sample.playouts:
        sample.at(playout.number, len(playout.story.moves))
        given = playout.story.last().result
        try:
            result = msgspec.json.decode(encoded(given), type=Result)
        except (TypeError, msgspec.ValidationError) as error:
            raise Violation("result", f"`result` gave {given!r}: {error}.") from None
        ranked = result.ranks == competition_ranks([-rank for rank in result.ranks])
        scores = result.ranks if result.scores is None else result.scores
        if not (isinstance(given, Result) and ranked and len(result.ranks) == len(scores) == sample.seats):
            raise Violation("result", f"`result` gave {given!r}.")


def check_facts(sample: Sample) -> None:
    """Stores each fact, reads it back, and compares the state that the stored facts give with the live one."""
    game, state = sample.game, None
    decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(game.facts)
    for playout, step, live in sample.steps():
        if step == 0:
            state = game.initial(sample.seats, msgspec.json.decode(encoded(live.options), type=game.options))
        state = game.after(state, [_stored(fact, decoder, sample.seats) for fact in playout.facts_of(step)])
        # A state of a class with no `__eq__` can be compared only by what it shows.
        if state != live.state and (
            _has_equality(state) or encoded(game.see(state, ALL)) != encoded(live.seen_by(ALL))
        ):
            raise Violation("repeatable", "`evolve` gave another state for the same facts.")


def _has_equality(state: object) -> bool:
    return any("__eq__" in vars(base) for base in type(state).__mro__[:-1])


def _stored(fact: Fact, decoder: "msgspec.json.Decoder[Any]", seats: int) -> Fact:
    try:
        stored: Fact = decoder.decode(encoded(fact))
    except (TypeError, msgspec.ValidationError) as error:
        raise Violation("facts", f"{fact!r} cannot be stored and read back: {error}.") from None
    if stored != fact:
        raise Violation("facts", f"{fact!r} is read back as {stored!r}.")
    if not set(fact.to or ()) <= set(range(seats)):
        raise Violation("facts", f"{fact!r} is addressed to a seat that does not exist.")
    return stored


def check_sentences(sample: Sample) -> None:
    names = sample.names
    for playout, step, _ in sample.steps():
        for fact in playout.facts_of(step):
            if not isinstance(sentence := sample.game.tell(fact, names), str | None):
                raise Violation("sentences", f"For {quoted(fact)}, `tell` gave {sentence!r}.")


def check_legal_actions(sample: Sample) -> None:
    sendable: set[Action] = set()
    for position, seat in sample.decisions(60):
        legal = position.legal(seat)
        _check_form(sample, legal, sendable)
        if len(set(legal)) < len(legal):
            twice = next(action for action in legal if legal.count(action) > 1)
            raise Violation("legal-form", f"`legal` gives seat {seat} {quoted(twice)} more than once.")
        for action in legal:
            accepted(position, seat, action)
    for playout, step, _ in sample.steps():
        _check_form(sample, [action for _, action in playout.story.moves[step : step + 1]], sendable)


def _check_form(sample: Sample, actions: Iterable[Action], sendable: set[Action]) -> None:
    """Checks the actions that are not in `sendable` yet, and adds them."""
    for action in actions:
        try:
            if action in sendable:
                continue
            sent = sample.game.read_action(msgspec.json.decode(encoded(action)))
        except (Malformed, TypeError) as error:
            raise Violation("legal-form", f"A player cannot send {action!r}: {error}") from None
        if sent != action:
            raise Violation("legal-form", f"Sent by a player, {action!r} is read as {sent!r}.")
        sendable.add(action)


def check_refusals(sample: Sample) -> None:
    game, rng = sample.game, sample.rng("refusals")
    for position, seat in sample.decisions(250):
        choices, before = game.choices(position.state, seat), repr(position.state)
        for action in probes(sample, position, seat, rng, 12):
            if action in choices.legal:
                continue
            refusal = refusal_of(position, seat, action)
            if refusal is None and choices.exhaustive:
                raise Violation("unlisted-refused", f"Seat {seat}'s {quoted(action)} is not listed, but is accepted.")
            if refusal and game.codes and refusal[0] not in game.codes:
                raise Violation("codes", f"Seat {seat}'s {quoted(action)} is refused with `{refusal[0]}`.")
        if repr(position.state) != before:
            raise Violation("immutable", f"The state was changed in place while seat {seat}'s actions were judged.")


def check_open_decisions(sample: Sample) -> None:
    for playout, step, after in sample.steps():
        if step == 0:
            continue
        before, (mover, action) = playout.positions[step - 1], playout.story.moves[step - 1]
        for seat in sorted(set(before.waiting) & set(after.waiting) - {mover}):
            if changed := set(before.legal(seat)) ^ set(after.legal(seat)):
                example = min(map(quoted, changed))
                detail = f"Seat {mover}'s {quoted(action)} changed whether seat {seat} may play {example}."
                raise Violation("open-decision", detail)


def check_views(sample: Sample) -> None:
    viewers = [*map(Viewer, range(sample.seats)), SPECTATOR, ALL]
    decoder = msgspec.json.Decoder(sample.game.view_type)
    for _, _, position in sample.steps(every=1 if sample.moves < 300 else 7):
        for viewer in viewers:
            seen = position.seen_by(viewer)
            try:
                sent = encoded(seen)
                read = decoder.decode(sent)
            except (TypeError, msgspec.ValidationError) as error:
                raise Violation("views", f"For {viewer!r}: {error}.") from None
            if read != seen and msgspec.json.decode(encoded(read)) != msgspec.json.decode(sent):
                raise Violation("views", f"For {viewer!r}, {quoted(seen)} is read back as {quoted(read)}.")


def check_drawing(sample: Sample) -> None:
    if not (draw := sample.game.parts.draw):
        return
    console, rng = Console(file=io.StringIO(), width=100, markup=False), sample.rng("drawing")
    playout = sample.playouts[0]
    last = len(playout.story.moves)
    for step in sorted({0, last // 2, last}):
        sample.at(playout.number, step)
        for viewer in (Viewer(rng.randrange(sample.seats)), SPECTATOR, ALL):
            seen = playout.positions[step].seen_by(viewer)
            try:
                console.render_lines(draw(seen, sample.names, viewer.seat))
            except Exception as error:
                raise Violation("drawing", f"For {viewer!r}: {described(error)}") from None


def check_basic_bot(sample: Sample) -> None:
    if sample.game.parts.basic_bot:
        _check_bot(sample, "basic", sample.decisions(25))


def check_strong_bot(sample: Sample) -> None:
    """Tries one decision that has a choice, because a strong bot may think for seconds."""
    if sample.game.parts.strong_bot:
        with_choice = ((position, seat) for position, seat in sample.decisions(50) if len(position.legal(seat)) > 1)
        _check_bot(sample, "strong", filter(None, [next(with_choice, None)]))


def _check_bot(sample: Sample, level: str, decisions: Iterable[tuple[Position[Any], int]]) -> None:
    bot = getattr(sample.game.parts, f"{level}_bot")
    for seed, (position, seat) in enumerate(decisions):
        first, second = (bot_move(level, bot, position, seat, seed) for _ in range(2))
        if first != second:
            detail = f"The {level} bot in seat {seat} gave {quoted(first)}, and then {quoted(second)}."
            raise Violation("bot-repeatable", detail)


def check_conservation(sample: Sample) -> None:
    if assert_conserved := sample.kit.assert_conserved:
        for _, _, position in sample.steps():
            try:
                assert_conserved(position)
            except AssertionError as error:
                raise Violation("kit-conserved", described(error)) from None
