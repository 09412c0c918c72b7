"""Describes what a game makes public and private, so that its author can compare that with the rule book."""

from collections.abc import Iterable, Sequence

from kifu.testing.sample import Sample
from kifu.testing.variants import Variant
from kifu.values import Fact, type_name


def secrecy(sample: Sample, variants: Sequence[Variant]) -> list[str]:
    """Lines that name the facts and view fields that depend on luck, by who is shown them."""
    of_luck = [variant for variant in variants if not variant.of_a_move]
    if not any(draws for playout in sample.playouts for draws in playout.draws):
        return ["The game uses no luck, so it has no deal to hide."]
    deals = [variant.steps[0] for variant in of_luck if variant.steps[0].step == 0]
    later = [step for variant in of_luck for step in variant.steps if step.step > 0]
    facts = [fact for step in deals for fact in step.unmatched_facts]
    public = {name for step in deals if None in step.views for name in step.view_change(None).fields}
    private = {
        name
        for step in deals
        for seat in step.views[:2]
        for name in step.view_change(seat).fields - step.view_change(None).fields
    }
    shown_later = {name for step in later if None in step.views for name in step.view_change(None).fields}
    told_later = [fact for step in later for fact in step.unmatched_facts if fact.to is None]
    return [
        f"What depends on luck, with {sample.seats} seats:",
        f"  public at the deal: {_listed((fact for fact in facts if fact.to is None), public)}",
        f"  private at the deal: {_listed((fact for fact in facts if fact.to), private)}",
        f"  told to nobody at the deal: {_listed((fact for fact in facts if fact.to == ()), ())}",
        f"  public in the moves examined: {_listed(told_later, shown_later - public)}",
    ]


def _listed(facts: Iterable[Fact], fields: Iterable[str]) -> str:
    kinds = sorted({type_name(type(fact)) for fact in facts})
    return ", ".join([*(f"fact {kind}" for kind in kinds), *(f"view.{name}" for name in sorted(fields))]) or "nothing"
