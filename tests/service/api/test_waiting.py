from contextlib import ExitStack

import pytest

from service.application.limits import WAITS_A_CALLER
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, next_event, ok, problem
from tests.support.statements import recording_statements


@pytest.fixture
def table(site):
    return site.start(options=ONE_HAND)


def test_a_long_poll_answers_at_once_if_there_is_news_and_when_its_seconds_are_up_if_not(table):
    assert table.view(after=5, wait=60)["n"] == table.view(after=6, wait=0.01)["n"] == 6
    assert table.feed(after=6, wait=0.01) == []


def test_a_write_wakes_every_kind_of_waiter(site, table):
    ann, bo, cy, di = table.people
    for person in (ann, bo, cy):
        ok(table.move(person))
    cursor = ok(ann.get("/v1/me/changes"))["next"]
    view = site.waiting(lambda: table.view(ann, after=9, wait=60))
    feed = site.waiting(lambda: table.feed(after=9, wait=60))
    changes = site.waiting(lambda: ok(ann.get("/v1/me/changes", cursor=cursor, wait=60)))
    inbox = site.waiting(lambda: ok(bo.get("/v1/me/tables", turn="mine", wait=60)))
    ok(table.move(di))
    assert view.result(30)["n"] == feed.result(30)[0]["n"] == changes.result(30)["items"][0]["n"] == 10
    while not table.view(bo)["decision"]:
        table.step()
    assert inbox.result(30)["items"][0]["id"] == table.id
    assert len(site.service.realtime.subscriptions) == 0


def test_a_write_by_another_process_wakes_a_waiter_once_the_log_is_followed(site, settings, table):
    view = site.waiting(lambda: table.view(after=6, wait=60))
    with Site(settings, site.clock) as other:
        ok(table.move(table.people[0].on(other)))
    site.service.realtime.publisher.follow_log()
    assert view.result(30)["n"] == 7


@pytest.mark.parametrize("waited_for", ["view", "feed", "chat", "inbox", "changes"])
def test_waiting_asks_the_database_nothing(settings, waited_for):
    with recording_statements(settings) as (recorded, statements), Site(recorded) as site:
        table, ed = site.start(), site.player("ed")
        path, query = {
            "view": (table.path, {"after": 6}),
            "feed": (f"{table.path}/entries", {"after": 6}),
            "chat": (f"{table.path}/chat", {}),
            "inbox": ("/v1/me/tables", {"turn": "mine"}),
            "changes": ("/v1/me/changes", {"cursor": ok(ed.get("/v1/me/changes"))["next"]}),
        }[waited_for]
        caller = table.people[0] if waited_for == "chat" else ed

        def statements_of(call):
            statements.clear()
            call()
            return len(statements)

        def wait(seconds):
            return statements_of(lambda: ok(caller.get(path, wait=seconds, **query)))

        # The first requests open connections and fill caches.
        wait(0.001), wait(0.001)
        assert wait(0.4) == wait(0.001)
        assert statements_of(site.service.database.recorder.max_notification_id) > 0, "the log's reads are not recorded"


def test_a_view_stream_gives_the_current_view_then_each_newer_one_and_ends_with_the_table(site):
    table = site.start(["ann", "bo"], "outlaws")
    ann, bo = table.people
    with ann.stream(table.path) as stream:
        assert (stream.content_type, next_event(stream)) == ("text/event-stream", table.view(ann))
        ok(table.move(bo))
        ok(table.move(ann))
        table.resign(bo)
        assert [next_event(stream) for _ in range(4)] == [*(table.view(ann, at=n) for n in (5, 6, 8)), None]
    assert len(site.service.realtime.subscriptions) == 0


def test_an_empty_header_counts_as_absent(table):
    ann = table.people[0]
    with ann.stream(f"{table.path}/entries", {"Last-Event-ID": ""}) as stream:
        assert next_event(stream)["n"] == 1
    assert ann.get(table.path, {"If-None-Match": "", "Accept": ""}).json == ann.get(table.path).json


def test_a_feed_stream_resumes_after_its_last_event_id_with_nothing_missed_or_repeated(table):
    ann, path = table.people[0], f"{table.path}/entries"
    with ann.stream(path, {"Last-Event-ID": "4"}, after=1) as stream:
        events = [next_event(stream)]
        table.play_out()
        events += iter(lambda: next_event(stream), None)
    assert events == table.feed(ann)[4:]
    assert ann.stream(path, {"Last-Event-ID": str(events[-1]["n"])}).status_code == 204
    assert problem(ann.stream(path, {"Last-Event-ID": "x"})) == (400, "malformed")


def test_a_quiet_stream_sends_keep_alives(settings):
    with Site(settings, keep_alive=0.01) as site, site.anyone.stream(f"{site.start().path}/entries", after=6) as stream:
        assert [next(stream.response) for _ in range(3)] == [b": connected\n\n", *[b": keep-alive\n\n"] * 2]


def test_a_revoked_token_receives_no_more_events(site, table):
    ann, bo = table.people[:2]
    poll = site.waiting(lambda: ann.get(table.path, after=6, wait=60))
    with ann.stream(table.path) as stream:
        assert next_event(stream)["you"] == 0
        site.service.accounts.tokens.revoke_all(ann.id)
        ok(table.move(bo))
        assert next_event(stream) is None
    assert problem(poll.result(30)) == (401, "unauthenticated")


def test_a_player_who_declines_a_private_table_receives_no_more_of_its_events(site):
    table, bo = site.open(["ann", "bo"], "outlaws", visibility="private"), site.player("bo")
    with bo.stream(table.path) as stream:
        assert next_event(stream)["n"] == 1
        ok(bo.delete(f"{table.path}/seats/me"))
        assert next_event(stream) is None


def test_past_the_cap_a_waiter_gets_503_and_moves_still_get_through(settings):
    with Site(settings, max_waiters=2) as site:
        table = site.start()
        with site.anyone.stream(table.path), table.people[1].stream(table.path):
            for refused in (site.anyone.stream(table.path), site.anyone.get(table.path, after=6, wait=60)):
                assert (problem(refused), refused.headers["Retry-After"]) == ((503, "busy"), "5")
            ok(table.move(table.people[0]))
            assert table.view(after=6, wait=60)["n"] == 7
        assert table.view(after=7, wait=0.01)["n"] == 7


def test_past_its_own_cap_a_caller_gets_429_and_others_may_still_wait(table):
    ann, bo = table.people[:2]
    with ExitStack() as streams:
        for _ in range(WAITS_A_CALLER):
            assert streams.enter_context(ann.stream(table.path)).status_code == 200
        refused = ann.get(table.path, after=6, wait=60)
        assert (problem(refused), refused.headers["Retry-After"]) == ((429, "rate_limited"), "5")
        assert streams.enter_context(bo.stream(table.path)).status_code == 200


def test_shutdown_releases_every_waiter(site, table):
    poll = site.waiting(lambda: table.view(after=6, wait=120))
    with site.anyone.stream(table.path) as stream:
        next_event(stream)
        site.service.realtime.subscriptions.close()
        assert (poll.result(30)["n"], next_event(stream)) == (6, None)


def test_a_stream_that_opens_during_a_shutdown_gets_200_so_that_a_browser_reconnects(site, table):
    site.service.realtime.subscriptions.close()
    with site.anyone.stream(table.path) as stream:
        assert (stream.status_code, next_event(stream)["n"], next_event(stream)) == (200, 6, None)
