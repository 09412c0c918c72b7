from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from domain.canonical import SECOND, stamp
from tests.support.receiver import Receiver, silence, status
from tests.support.site import Site, eventually, ok, together
from tests.workers.notices.kit import DAY, HOOKS, HOUR, after, invite_ann, register, rows, shown, start_for_two, switch
from workers.notices.sending import BACK_OFF, CLAIM


def failed_once(site, receiver, answer):
    hook, receiver.answer = register(site, receiver), answer
    invite_ann(site)
    site.work()
    return hook


def test_a_retry_waits_longer_each_time_and_keeps_its_id_and_body(site, receiver):
    failed_once(site, receiver, status(500))
    for tries, wait in enumerate([5, 60, 300, 1800], 1):
        after(site, wait - 1)
        assert len(receiver.received) == tries
        after(site, 1 + wait / 10)
    assert len(receiver.received) == 5
    assert len({(got.headers["webhook-id"], got.body) for got in receiver.received}) == 1
    assert len({got.headers["webhook-timestamp"] for got in receiver.received}) == 5


def test_the_owner_sees_a_failure_until_a_try_succeeds(site, receiver):
    failed_once(site, receiver, status(500))
    assert (shown(site)["last_failure"], shown(site)["failing_since"]) == ("It answered 500.", stamp(site.clock()))
    receiver.answer = status(200)
    after(site, 6), after(site, DAY)
    assert (len(receiver.received), shown(site)["last_failure"], shown(site)["failing_since"]) == (2, None, None)


@pytest.mark.parametrize(("asked", "waited"), [("120", 120), ("9" * 400, HOUR), ("soon", 5)], ids=["2m", "ages", "bad"])
def test_retry_after_is_heeded_up_to_an_hour(site, receiver, asked, waited):
    failed_once(site, receiver, status(429, f"Retry-After: {asked}"))
    after(site, waited - 1)
    assert len(receiver.received) == 1
    after(site, 2)
    assert len(receiver.received) == 2


def test_a_failing_receiver_is_tried_once_however_much_waits_for_it(site, receiver):
    invite_ann(site)
    failed_once(site, receiver, status(503))
    invite_ann(site), invite_ann(site), site.work()
    assert len(receiver.received) == 1
    receiver.answer = status(204)
    after(site, 6)
    assert len(set(receiver.ids)) == 3


def test_three_days_of_failure_switch_a_webhook_off_and_its_owner_can_switch_it_on(site, receiver):
    hook = failed_once(site, receiver, status(500))
    for wait in BACK_OFF:
        assert shown(site)["enabled"]
        after(site, 1.1 * wait / SECOND)
    assert (shown(site)["enabled"], rows(site, "deliveries")) == (False, 0)
    receiver.answer, receiver.received = status(204), []
    assert ok(switch(site, hook, on=True))["last_failure"] is None
    start_for_two(site), site.work()
    assert receiver.events == ["turn"]


def test_two_failures_days_apart_do_not_switch_a_webhook_off(site, receiver):
    failed_once(site, receiver, status(500))
    after(site, 4 * DAY)
    assert (len(receiver.received), shown(site)["enabled"]) == (2, True)


def test_a_message_that_is_always_refused_is_given_up_and_holds_no_other_back(site, receiver):
    def all_but_invitations(receiver, write):
        status(400 if receiver.events[-1] == "invitation" else 204)(receiver, write)

    failed_once(site, receiver, all_but_invitations)
    for wait in BACK_OFF:
        start_for_two(site).resign(site.player("bo"))
        after(site, 1.1 * wait / SECOND)
    assert (receiver.events.count("ended"), shown(site)["enabled"], rows(site, "deliveries")) == (10, True, 0)


def test_gone_switches_a_webhook_off_at_once(site, receiver):
    failed_once(site, receiver, status(410))
    start_for_two(site), after(site, HOUR)
    assert (len(receiver.received), shown(site)["enabled"]) == (1, False)


def test_copies_of_a_task_send_once_between_them(site, receiver):
    register(site, receiver), start_for_two(site)
    (task,) = site.due()
    together(*[partial(site.run, *task)] * 6)
    assert receiver.events == ["turn"]


def test_nothing_is_sent_beside_a_request_in_flight_until_its_claim_runs_out(site, receiver):
    register(site, receiver), start_for_two(site)
    (task,), receiver.answer = site.due(), silence
    with ThreadPoolExecutor() as stalled_worker:
        stalled_worker.submit(site.run, *task)
        eventually(lambda: receiver.received)
        receiver.answer = status(204)
        site.run(*task), after(site, CLAIM / SECOND - 1)
        sent_meanwhile = len(receiver.received)
        after(site, 1)
        receiver.released.set()
    assert sent_meanwhile == 1
    assert receiver.ids == [receiver.ids[0]] * 2


def test_a_shutdown_cuts_a_request_short_and_counts_no_failure(site, receiver):
    register(site, receiver), start_for_two(site)
    (task,), receiver.answer = site.due(), silence
    with ThreadPoolExecutor() as worker:
        worker.submit(site.run, *task)
        eventually(lambda: receiver.received)
        receiver.answer = status(204)
        site.service.background.attempts.close()
    assert shown(site)["last_failure"] is None
    site.restart(), site.work()
    assert receiver.ids == [receiver.ids[0]] * 2


def test_a_receiver_that_is_slow_has_a_separate_queue_until_it_is_quick_again(site, receiver):
    def queues_of_next_turn():
        start_for_two(site)
        queues = sorted(
            task.queue.name for name, _ in site.due() for task in site.service.background.tasks if task.name == name
        )
        site.work()
        return queues

    with Receiver() as dawdler:
        register(site, receiver), register(site, dawdler, "bo")
        dawdler.answer = lambda *answering: (site.clock.advance(3), status(204)(*answering))
        assert queues_of_next_turn() == ["webhooks", "webhooks"]
        dawdler.answer = status(204)
        assert queues_of_next_turn() == ["slow_webhooks", "webhooks"]
        assert queues_of_next_turn() == ["webhooks", "webhooks"]


def test_a_task_names_neither_url_nor_secret(site, receiver):
    hook = register(site, receiver)
    start_for_two(site)
    assert site.due() == [("webhook", (hook["id"], 0))]


def test_a_private_address_that_was_once_allowed_is_not_called_by_default(site, receiver):
    register(site, receiver), start_for_two(site)
    with Site(site.settings, site.clock, webhook_addresses="public") as guarded:
        guarded.work()
    assert (receiver.connections, shown(site)["last_failure"]) == (0, "Its host has no public address.")


@pytest.mark.parametrize("what", ["webhook", "account"])
def test_deleting_erases_a_webhook_with_its_deliveries(site, receiver, what):
    hook = register(site, receiver)
    start_for_two(site)
    (queued,) = site.due()
    assert site.player("ann").delete(f"{HOOKS}/{hook['id']}" if what == "webhook" else "/v1/me").status_code == 204
    site.run(*queued), site.work()
    assert (rows(site, "channels"), rows(site, "deliveries"), receiver.received) == (0, 0, [])
