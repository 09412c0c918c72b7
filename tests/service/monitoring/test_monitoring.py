import json
import subprocess
import sys

from benchmarks.rig.kifu import ROOT
from tests.support.live import signed_up
from tests.support.operations import first_move, logged, samples, sql
from tests.support.programs import Kifu
from tests.support.site import eventually, ok, problem

FAILURES = """
import logging, sys, threading, warnings
import structlog
from service.monitoring.logs import configure_logs

def fail():
    try:
        raise KeyError(sys.argv[1])
    except KeyError as cause:
        raise ValueError(sys.argv[1]) from cause

configure_logs("debug")
try:
    fail()
except ValueError as error:
    structlog.get_logger().exception("ours")
    logging.getLogger("celery").error("A library's", exc_info=True)
    logging.getLogger("asyncio").error(f"The application raised\\nValueError: {error}")
logging.getLogger("kombu").warning(f"Cannot reach redis://:{sys.argv[1]}@broker/0")
logging.getLogger("celery").info(sys.argv[1])
warnings.warn("A warning")
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""


def scrape(site):
    return samples(site.anyone.get("/metrics").text)


def test_metrics_count_moves_latency_refusals_and_waiters(site):
    table = site.start()
    table.step()
    site.anyone.get("/v1/me")
    site.waiting(lambda: site.anyone.get(table.path, after=99, wait=30))
    metrics = scrape(site)
    assert metrics["kifu_moves_total", "player", "hearts"] == 1
    assert metrics["kifu_request_seconds_count", "make_move"] == 1
    assert metrics["kifu_refusals_total", "unauthenticated"] == 1
    assert metrics["kifu_waiters",] == metrics["kifu_database_up",] == 1


def test_metrics_show_how_far_behind_the_read_models_and_the_clocks_are(site):
    table = site.start(clock={"per_move": 10})
    site.service.read_models.follower.catch_up()
    table.step()
    table.step()
    site.pass_time(17)
    metrics = scrape(site)
    assert metrics["kifu_read_model_lag_events",] == 2
    assert metrics["kifu_overdue_seconds", "timeout"] == 7
    site.work()
    metrics = scrape(site)
    assert metrics["kifu_read_model_lag_events",] == metrics["kifu_overdue_seconds", "timeout"] == 0


def test_a_server_that_is_shutting_down_is_alive_but_not_ready(site):
    assert ok(site.anyone.get("/readyz"))
    site.service.realtime.subscriptions.close()
    assert problem(site.anyone.get("/readyz")) == (503, "busy")
    assert ok(site.anyone.get("/healthz"))


def test_whatever_fails_is_logged_as_json_without_what_it_failed_on():
    ran = subprocess.run([sys.executable, "-c", FAILURES, "hunter2"], cwd=ROOT, capture_output=True, text=True)
    lines = [json.loads(line) for line in ran.stderr.splitlines()]
    assert "hunter2" not in ran.stderr + ran.stdout
    assert len(lines) == 7
    assert [error["type"] for error in lines[0]["exception"]] == ["builtins.ValueError", "builtins.KeyError"]


def test_a_servers_log_has_request_ids_and_no_secret_even_when_things_fail(crashable_postgres, redis):
    url = crashable_postgres.new_database()
    urls = {
        "database_url": url.replace("kifu@", "kifu:hunter2@"),
        "broker_url": redis.url.replace("//", "//nobody:hunter2@"),
    }
    with Kifu("serve", **urls, log_level="debug", rate_limits="on") as server, signed_up(server.url, "ann") as ann:
        ann.patch("/v1/me", json={"password": "hunter2 is mine"}).raise_for_status()
        view = ann.post("/v1/tables", json={"game": "hearts"}).json()
        secrets = [*sql(url, "SELECT secret FROM signing_keys")[0], ann.headers["Authorization"].split()[1], "hunter2"]
        secrets.append(json.loads(sql(url, "SELECT state FROM stored_events LIMIT 1")[0][0])["server_seed"])
        sql(url, "ALTER TABLE stored_events RENAME state TO lost")
        failed = ann.post(f"/v1/tables/{view['id']}/moves", json=first_move(view))
        with crashable_postgres.down():
            refused = ann.get("/v1/me")
        eventually(lambda: "broker_unreachable" in server.log)
        assert server.stop() == 0
        lines = {(line["event"], line.get("request_id")) for line in logged(server)}
        assert ("request_failed", failed.headers["X-Request-Id"]) in lines
        assert ("storage_unavailable", refused.headers["X-Request-Id"]) in lines
        assert [secret for secret in secrets if secret in server.log + server.greeting] == []
