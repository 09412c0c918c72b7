import dataclasses

from msgspec.structs import replace

from domain.table.entries import Plan
from domain.table.plans import planned_move
from tests.support.in_memory import InMemoryTables


def test_an_action_on_which_the_rules_fail_is_passed_over():
    table = InMemoryTables().start(["ann", "bot", "bot", "bot"]).table
    breaking, sound = table.game.choices(table.state, 0).legal[:2]

    def decide(state, seat, action, chance):
        if action == breaking:
            raise KeyError(action)
        return table.game.decide(state, seat, action, chance)

    faulty = replace(table, game=dataclasses.replace(table.game, decide=decide))
    assert planned_move(faulty, 0, Plan(((breaking, sound),), False, table.n)) == (sound, 0)
