import dataclasses

from eventsourcing.popo import POPOApplicationRecorder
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


class RacedRecorder(POPOApplicationRecorder):
    """Calls `rival` after each read, as if another process wrote just then."""

    rival = None

    def select_events(self, *arguments, **options):
        events = super().select_events(*arguments, **options)
        if rival := self.rival:
            self.rival = None
            rival()
            self.rival = rival
        return events


def test_plans_that_make_no_move_are_tried_once_however_fast_the_table_changes():
    recorder = RacedRecorder()
    driver, worker = InMemoryTables(recorder=recorder).start(["ann", "bot", "bot", "bot"]), InMemoryTables(1, recorder)
    before, recorder.rival = driver.table.n, driver.move
    assert worker.tables.follow_plans(driver.id) == {}
    recorder.rival = None
    assert before < driver.table.n < before + 3
