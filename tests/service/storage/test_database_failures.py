from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import psutil
import psycopg
import pytest

from domain.audit import audit
from service.settings import Settings
from service.storage.postgres_connections import APPLICATION
from service.storage.postgres_log import WRITE_LOCK
from tests.support.live import signed_up
from tests.support.operations import Relay, first_move, node, samples, sql
from tests.support.programs import Kifu
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, eventually, ok, problem


@pytest.fixture
def site(crashable_postgres, tmp_path):
    with Site(Settings(tmp_path, database_url=crashable_postgres.new_database())) as opened:
        yield opened


def busy(response):
    return problem(response) == (503, "busy") and int(response.headers["Retry-After"]) > 0


def pending_move(site):
    """Returns a table, and a function that sends the same move to it each time."""
    table = site.start(options=ONE_HAND)
    move = table.some_move(table.people[0])
    return table, lambda: table.move(table.people[0], move)


def test_with_the_database_down_requests_get_503_and_the_first_one_after_it_is_served(crashable_postgres, site):
    table, send = pending_move(site)
    stored = site.events_stored()
    with crashable_postgres.down():
        asked = [send(), site.anyone.get("/v1/tables"), site.anyone.post("/v1/players", {"name": "zed"})]
        assert all(map(busy, [*asked, site.anyone.get("/readyz")]))
        assert ok(site.anyone.get("/healthz"))
        assert samples(site.anyone.get("/metrics").text)["kifu_database_up",] == 0
    assert site.events_stored() == stored
    receipt = ok(send())["receipt"]
    assert ok(site.anyone.get("/readyz"))
    assert audit(table.play_out().record(), [receipt]).ok


def test_a_restart_between_two_requests_costs_neither_of_them(crashable_postgres, site):
    _, send = pending_move(site)
    with crashable_postgres.down():
        pass
    assert ok(send())
    assert ok(site.anyone.post("/v1/players", {"name": "zed"}))


def test_a_move_survives_a_crash_though_the_server_is_set_to_answer_before_its_disk(crashable_postgres, site):
    _, send = pending_move(site)
    receipt, stored = ok(send())["receipt"], site.events_stored()
    with crashable_postgres.down():
        pass
    assert site.events_stored() == stored
    assert ok(send())["receipt"] == receipt


def test_when_the_database_stops_answering_requests_do_not_queue_behind_each_others_timeouts(crashable_postgres, site):
    _, send = pending_move(site)
    with ThreadPoolExecutor(40) as threads, crashable_postgres.frozen():
        sent = [threads.submit(send) for _ in range(40)]
        assert not wait(sent, timeout=15).not_done
    assert all(busy(request.result()) for request in sent)
    eventually(lambda: send().status_code == 200)


def test_a_move_whose_commit_went_unanswered_is_stored_once_and_its_retry_gets_the_receipt(postgres, postgres_settings):
    with closing(Relay(postgres.port)) as relay:
        url = postgres_settings.database_url.replace(f":{postgres.port}/", f":{relay.port}/")
        with Site(postgres_settings, database_url=url) as site:
            table, send = pending_move(site)
            stored, relay.lose_answer_to = site.events_stored(), b"table.moved"
            assert busy(send())
            assert site.events_stored() == stored + 1
            receipt = ok(send())["receipt"]
            assert site.events_stored() == stored + 1
            assert audit(table.play_out().record(), [receipt]).ok


def test_a_node_that_freezes_inside_a_transaction_loses_its_locks(postgres_settings):
    with Site(postgres_settings) as frozen, Site(postgres_settings) as other:
        _, send = pending_move(other)
        transaction = frozen.service.database.writing()
        transaction.__enter__().exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
        eventually(lambda: send().status_code == 200)
        with pytest.raises(Exception, match=r"idle-in-transaction|closed the connection"):
            transaction.__exit__(None, None, None)
        assert ok(frozen.anyone.post("/v1/players", {"name": "zed"}))


@pytest.mark.parametrize("lock", [f"SELECT pg_advisory_xact_lock({WRITE_LOCK})", "LOCK TABLE stored_events"])
def test_a_node_that_freezes_in_the_middle_of_a_pipeline_loses_its_locks(postgres_settings, lock):
    with (
        node(postgres_settings) as site,
        closing(psycopg.connect(postgres_settings.database_url, application_name=APPLICATION)) as frozen,
    ):
        _, send = pending_move(site)
        frozen.execute("SET idle_in_transaction_session_timeout = '3s'")
        frozen.pgconn.enter_pipeline_mode()
        frozen.pgconn.send_query_params(lock.encode(), None)
        frozen.pgconn.send_flush_request()
        frozen.pgconn.flush()
        assert frozen.pgconn.get_result().status != psycopg.pq.ExecStatus.FATAL_ERROR
        eventually(lambda: send().status_code == 200, seconds=1)


def test_a_vacuum_of_the_log_holds_up_no_move(postgres_settings):
    with Site(postgres_settings) as site, psycopg.connect(postgres_settings.database_url) as vacuum:
        vacuum.execute("LOCK TABLE stored_events IN SHARE UPDATE EXCLUSIVE MODE")
        assert ok(pending_move(site)[1]())


def test_a_disk_that_fills_in_the_middle_of_a_write_to_postgresql_leaves_none_of_it(site):
    url, table = site.settings.database_url, site.open(["ann", "bo"], "nile")
    ann, bo = table.people
    ok(ann.post(f"{table.path}/seats"))
    sql(url, "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE disk_full; END$$")
    when = "FOR EACH ROW WHEN (NEW.topic = 'table.started')"
    sql(url, f"CREATE TRIGGER no_room AFTER INSERT ON stored_events {when} EXECUTE FUNCTION no_room()")
    before = table.view()
    assert busy(bo.post(f"{table.path}/seats"))
    assert table.view() == before
    sql(url, "DROP TRIGGER no_room ON stored_events")
    assert ok(bo.post(f"{table.path}/seats"))["status"] == "playing"
    assert site.read_models() == site.rebuilt_read_models()


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the file size of another process")
def test_with_no_room_for_sqlite_a_move_gets_503_and_goes_through_once_there_is(tmp_path):
    with Kifu("serve", "--no-worker", data=tmp_path / "data") as server, signed_up(server.url, "ann") as ann:
        view = ann.post("/v1/tables", json={"game": "hearts"}).json()
        path, process = f"/v1/tables/{view['id']}", psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        refused = ann.post(f"{path}/moves", json=first_move(view))
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        assert ann.get(path).json() == view
        eventually(lambda: ann.get("/readyz").status_code == 503)
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        assert ann.post(f"{path}/moves", json=first_move(view)).json()["receipt"]["n"] == view["n"] + 1
        assert ann.get("/readyz").status_code == 200
