"""Finds leaks with no kit, by holding a game to its own statements of what is secret.

A game says who may know something twice: by the audience of a fact, and by what `see` shows. A leak is a variant of
the game in which the two disagree. `docs/testing-a-game.md` lists what that does and does not find.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NoReturn

import msgspec

from kifu.testing.json_values import Change, encoded, leaves, quoted
from kifu.testing.probes import probes, refusal_of
from kifu.testing.rules import Violation
from kifu.testing.sample import Sample
from kifu.testing.variants import Comparison, Snapshot, Variant, viewer_name
from kifu.values import Action, Fact, type_name

# Small numbers match by chance, so a fact quotes a secret only if it does so in every variant, and in this many.
_ENOUGH = 4
_TELL_EVERYONE = "If that is meant to be known, tell it in a fact that is addressed to them."
_ADDRESS_IT = "Address the fact with `to`, or show the same in the view if it is meant to be known."


def check_leaks(sample: Sample, variants: Sequence[Variant]) -> None:
    dealings = [variant.dealing for variant in variants if variant.dealing]
    _check_quoting_facts(sample, variants)
    _check_revealing_feed(sample, [step for step in dealings if step.step == 0])
    _check_views_of_private_facts(sample, variants)
    _check_views_of_unaddressed_facts(sample, variants)
    decision = cache(partial(_decision, sample))
    for variant in variants:
        _check_legal_and_refusals(sample, variant, decision)
    _check_repeating_facts(sample, variants)


def _fail(sample: Sample, at: Comparison, rule: str, detail: str) -> NoReturn:
    sample.at(at.number, at.step)
    raise Violation(rule, detail)


def _kind(fact: Fact) -> str:
    return type_name(type(fact))


def _holders(step: Comparison) -> list[int]:
    """The seats to which the step shows the change: in a view, or in a private fact."""
    addressed = {seat for fact in step.unmatched_facts for seat in fact.to or ()}
    return [seat for seat in range(step.original.seats) if seat in step.views or seat in addressed]


def _held(step: Comparison, holder: int) -> list[Change]:
    """What changed in the holder's view and in its private facts."""
    private = [Change.between(old, new) for old, new in step.changed_facts if holder in (old.to or ())]
    return [step.view_change(holder), *private]


def _told_change(sample: Sample, old: Fact, new: Fact) -> Change:
    """How a fact and its sentence differ in a variant."""
    return Change.between(*([fact, sample.game.sentence(fact, sample.names)] for fact in (old, new)))


def _check_quoting_facts(sample: Sample, variants: Sequence[Variant]) -> None:
    """Fails for a fact that gives a viewer the very values that are being dealt to another seat."""
    holders: dict[tuple[int, int], set[int]] = defaultdict(set)
    for variant in variants:
        if (step := variant.dealing) and None not in step.views:
            holders[step.number, step.step].update(_holders(step))
    evidence: dict[tuple[bool, str, int | None], list[tuple[bool, Comparison, Fact, int]]] = defaultdict(list)
    for variant in variants:
        if not (step := variant.dealing):
            continue
        # A seat that already holds something may take a card face up, so only a first or a general deal counts.
        earlier = [seats for (number, at), seats in holders.items() if number == step.number and at < step.step]
        general = variant.of_a_move or len(holders.get((step.number, step.step), ())) == sample.seats
        for old, new in step.changed_facts:
            for viewer, others in _told_but_not_shown(step, old):
                if fresh := [seat for seat in others if general or not any(seat in seats for seats in earlier)]:
                    told = _told_change(sample, old, new)
                    hits = [seat for seat in fresh if any(map(told.quotes, _compared_with(step, seat, viewer)))]
                    evidence[step.step == 0, _kind(old), viewer].append((bool(hits), step, old, (hits or fresh)[0]))
    for (_, _, viewer), cases in evidence.items():
        if len(cases) >= _ENOUGH and all(case[0] for case in cases):
            _, step, fact, holder = cases[0]
            detail = f"{quoted(fact)} tells {viewer_name(viewer)} what seat {holder} holds, which its view hides."
            _fail(sample, step, "secret-feed", f"{detail} {_ADDRESS_IT}")


def _compared_with(step: Comparison, holder: int, viewer: int | None) -> list[Change]:
    return _held(step, holder) if viewer is None else [step.view_change(holder)]


def _told_but_not_shown(step: Comparison, fact: Fact) -> Iterator[tuple[int | None, list[int]]]:
    """Each viewer who is told the fact although its view does not change, with the seats that hold the change."""
    if fact.to is None:
        if None not in step.views:
            yield None, _holders(step)
        return
    # Where the holder is told by a fact of another kind, this one is a deliberate look at its cards.
    told_apart = {seat for other in step.unmatched_facts if type(other) is not type(fact) for seat in other.to or ()}
    for viewer in fact.to:
        if viewer not in step.views:
            yield viewer, [seat for seat in step.views if seat is not None and seat not in told_apart]


def _check_revealing_feed(sample: Sample, deals: Sequence[Comparison]) -> None:
    """Fails if the public facts of the deal determine a seat's private view, however they write it."""
    for seat in range(sample.seats):
        private = [step for step in deals if seat in step.views and None not in step.views]
        views: dict[bytes, set[bytes]] = defaultdict(set)
        for step in private:
            for snapshot in (step.original, step.varied):
                views[encoded(snapshot.feed(None))].add(snapshot.views[seat])
        if len(private) >= 3 * _ENOUGH and all(len(alike) == 1 for alike in views.values()):
            fact = next(fact for fact in private[0].unmatched_facts if fact.to is None)
            detail = f"{quoted(fact)} tells a spectator all that seat {seat} was dealt, which its view hides."
            _fail(sample, private[0], "secret-feed", f"{detail} {_ADDRESS_IT}")


def _check_views_of_private_facts(sample: Sample, variants: Sequence[Variant]) -> None:
    """Fails for a view that changes with a fact for other seats, although the viewer's own feed does not."""
    by_step: dict[tuple[bool, str], dict[tuple[int, int], list[Comparison]]] = defaultdict(lambda: defaultdict(list))
    for variant in variants:
        # A later step is examined only if it was the one changed, so that it has a full set of variants.
        if (step := variant.dealing) is variant.steps[0]:
            for kind in sorted({_kind(fact) for fact in step.unmatched_facts if fact.to}):
                by_step[step.step == 0, kind][step.number, step.step].append(step)
    for (at_the_deal, kind), groups in by_step.items():
        found = [next(_untold_views(steps, kind), None) for steps in groups.values()]
        # The move that ends a round may deal and show at once, so a later deal leaks only if it always does.
        if (any if at_the_deal else all)(found):
            step, viewer, fact = next(filter(None, found))
            detail = f"The view of {viewer_name(viewer)} changes, in {step.view_change(viewer).named_fields}, with"
            _fail(sample, step, "secret-view", f"{detail} {quoted(fact)}, which they are not told. {_TELL_EVERYONE}")


def _untold_views(steps: Sequence[Comparison], kind: str) -> Iterator[tuple[Comparison, int | None, Fact]]:
    for viewer in steps[0].original.views:
        untold = [
            (step, fact)
            for step in steps
            if viewer not in step.feeds
            for fact in [fact for fact in step.unmatched_facts if fact.to and _kind(fact) == kind][:1]
        ]
        shown = [(step, fact) for step, fact in untold if viewer in step.views]
        for step, fact in shown:
            if not any(other.to == () for other in step.unmatched_facts):
                yield step, viewer, fact
        # The stock changed too, and its top card may rightly be in view. So look for the private values themselves.
        quoting = Counter(fact.to for step, fact in shown if _view_quotes(step, viewer, kind))
        for audience, count in Counter(fact.to for _, fact in untold).items():
            if quoting[audience] == count >= _ENOUGH:
                yield next((step, viewer, fact) for step, fact in shown if fact.to == audience)


def _view_quotes(step: Comparison, viewer: int | None, kind: str) -> bool:
    seen = step.view_change(viewer)
    return any(seen.quotes(Change.between(old, new)) for old, new in step.changed_facts if _kind(old) == kind)


def _check_views_of_unaddressed_facts(sample: Sample, variants: Sequence[Variant]) -> None:
    """Fails if a fact for nobody is shown whole to a spectator or to every seat.

    Showing a part is right: a seat's own hand, or the top of the stock. But where no seat is shown anything in
    private, a field with an item for each seat is taken to be the hands.
    """
    steps = [variant.steps[0] for variant in variants if not variant.of_a_move]
    nothing_private = all(len(step.views) in (0, sample.seats + 1) for step in steps)
    cases: dict[tuple[int, str, str], list[tuple[Comparison, object, object]]] = defaultdict(list)
    for step in steps:
        for old, new in step.changed_facts:
            if old.to != ():
                continue
            before, after = msgspec.structs.asdict(old), msgspec.structs.asdict(new)
            cases[step.step, _kind(old), ""].append((step, old, new))
            for name, value in before.items():
                per_seat = isinstance(value, tuple) and len(value) == sample.seats > 1
                if per_seat and value != after[name] and (nothing_private or _own_items_shown(steps, value)):
                    cases[step.step, _kind(old), name].append((step, value, after[name]))
    for (_, kind, name), changes in cases.items():
        for viewers in ([None], list(range(sample.seats))) if sample.seats > 1 else ([None],):
            if all(_shown_whole(changes, viewer) for viewer in viewers):
                who = "a spectator" if viewers == [None] else "every seat"
                what = f"`{name}` of the fact `{kind}`" if name else f"the fact `{kind}`"
                detail = f"The view of {who} shows all of {what}, which is addressed to nobody. {_TELL_EVERYONE}"
                _fail(sample, changes[0][0], "secret-view", detail)


def _own_items_shown(steps: Sequence[Comparison], by_seat: tuple[object, ...]) -> bool:
    """Whether each seat's view has a field of its own that holds that seat's item, which marks it as a hand."""

    def has_own(step: Comparison, seat: int) -> bool:
        own, public = (msgspec.json.decode(step.original.views[viewer]) for viewer in (seat, None))
        item = msgspec.json.decode(encoded(by_seat[seat]))
        both = isinstance(own, dict) and isinstance(public, dict)
        return both and isinstance(item, list) and any(own[name] == item != public.get(name) for name in own)

    originals = {step.original: step for step in steps}.values()
    return any(all(has_own(step, seat) for seat in range(len(by_seat))) for step in originals)


def _shown_whole(changes: Sequence[tuple[Comparison, object, object]], viewer: int | None) -> bool:
    """Whether every change shows in the view, and the view holds every value of the fields that change."""
    # Where the viewer's own facts changed too, they may be why its view did.
    changes = [change for change in changes if viewer not in change[0].feeds]
    if len(changes) < _ENOUGH or not all(viewer in step.views for step, _, _ in changes):
        return False
    fields = {name for _, old, new in changes for name in Change.between(old, new).fields}
    for step, _, new in changes:
        values = Counter(text for path, text in leaves(new).items() if path[0] in fields or isinstance(path[0], int))
        if not values <= Counter(leaves(step.varied.position.seen_by(viewer)).values()):
            return False
    return True


_Decision = tuple[Sequence[Action], Sequence[tuple[Action, object]]]


def _decision(sample: Sample, original: Snapshot, seat: int) -> _Decision:
    """A seat's legal actions, and some actions to try, each with its refusal. Many variants share them."""
    position = original.position
    tried = probes(sample, position, seat, sample.rng(f"probes:{sample.number}:{sample.step}:{seat}"), 16)
    return position.legal(seat), [(action, refusal_of(position, seat, action)) for action in tried]


def _check_legal_and_refusals(sample: Sample, variant: Variant, decision: Callable[[Snapshot, int], _Decision]) -> None:
    """Compares a seat's legal actions and refusals for as long as its view and feed cannot tell the games apart."""
    rng = sample.rng(f"probes:{sample.progress}")
    aware: set[int | None] = set()
    for step in variant.steps:
        aware |= {*step.views, *step.feeds}
        one, other = step.original.position, step.varied.position
        sample.at(step.number, step.step)
        for seat in [seat for seat in one.waiting if seat not in aware][:2]:
            if variant.of_a_move and seat == _mover(sample, variant):
                continue
            legal, tried = decision(step.original, seat)
            if legal != (varied := other.legal(seat)):
                if not aware:
                    return  # `legal` is the one place where this seat is shown its own cards.
                example = min(map(quoted, set(legal) ^ set(varied)), default="their order")
                knowing = min(viewer_name(viewer) for viewer in aware)
                detail = f"Seat {seat}'s legal actions change ({example}) with what {knowing} is shown and it is not."
                raise Violation("secret-legal", detail)
            for action, refusal in rng.sample(tried, min(6, len(tried))):
                if refusal != (changed := refusal_of(other, seat, action)):
                    answers = " and ".join(quoted(answer or "accepted") for answer in (refusal, changed))
                    detail = f"In two games that look the same to seat {seat}, {quoted(action)} gets {answers}."
                    raise Violation("secret-refusal", detail)


def _mover(sample: Sample, variant: Variant) -> int:
    first = variant.steps[0]
    return sample.playouts[first.number - 1].story.moves[first.step - 1][0]


def _check_repeating_facts(sample: Sample, variants: Sequence[Variant]) -> None:
    """Fails for a public fact that quotes a seat's deal at move after move, while the views still hide it.

    Once may be a reveal. Nobody reveals the same cards twice.
    """
    evidence: dict[str, list[tuple[bool, int, Comparison, Fact]]] = defaultdict(list)
    for index, variant in enumerate(variants):
        if not (variant.followed and (dealing := variant.dealing)):
            continue
        for step in variant.steps:
            if step.step > dealing.step and step.views and None not in step.views:
                for old, new in step.changed_facts:
                    if old.to is None:
                        told = _told_change(sample, old, new)
                        hit = any(told.quotes(step.view_change(seat)) for seat in step.views)
                        evidence[_kind(old)].append((hit, index, step, old))
    for cases in evidence.values():
        moves = Counter(index for index, _ in {(index, step.step) for _, index, step, _ in cases})
        if len(cases) >= _ENOUGH and max(moves.values()) > 1 and all(case[0] for case in cases):
            _, _, step, fact = cases[0]
            detail = f"{quoted(fact)} tells a spectator what seat {step.views[0]} still holds, which its view hides."
            _fail(sample, step, "secret-feed", f"{detail} {_ADDRESS_IT}")
