from tests.support.disputes import operator, won_by_first
from tests.support.site import ok
from tests.workers.notices.kit import register


def test_the_players_are_told_of_a_void_that_answers_no_dispute(site, receiver):
    register(site, receiver, events=["ruled"])
    table = won_by_first(site, "ann", "bo")
    ok(operator(site).post("/v1/moderation/void", {"table": table.id, "reason": "They colluded."}))
    site.work()
    assert [(got.json["data"]["table"], got.json["data"]["verdict"]) for got in receiver.received] == [
        (table.id, "void")
    ]
