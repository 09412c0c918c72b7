from datetime import UTC, datetime, timedelta

import httpx
from standardwebhooks import Webhook

from benchmarks.rig.ports import free_port
from domain.canonical import stamp
from service.settings import Settings
from service.storage.clock import SystemClock
from tests.examples.kit import receiving
from tests.support.clock import TestClock
from tests.support.site import Site, ok
from tests.workers.notices.kit import HOOKS, start_for_two
from workers.notices.signing import new_secret


def signed(secret, body, minutes_ago=0):
    at = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    signature = "v1,b3RoZXI= " + Webhook(secret).sign("msg_1", at, body)
    return {"webhook-id": "msg_1", "webhook-timestamp": str(int(at.timestamp())), "webhook-signature": signature}


def test_it_prints_what_kifu_sends(tmp_path):
    with Site(Settings(tmp_path / "data"), TestClock(stamp(SystemClock().now())), webhook_addresses="any") as site:
        port = free_port()
        hook = ok(site.player("ann").post(HOOKS, {"url": f"http://127.0.0.1:{port}"}))
        with receiving(hook["secret"], port) as printed:
            table = start_for_two(site)
            site.work()
    assert [(message["type"], message["data"]["table"]) for message in printed] == [("table.turn", table.id)]


def test_it_refuses_what_is_forged_old_or_unsigned_and_prints_a_repeat_once():
    secret, port = new_secret(), free_port()
    bad = [signed(new_secret(), "1"), signed(secret, "2"), signed(secret, "1", 6), signed(secret, "1", -6), {}]
    with receiving(secret, port) as printed, httpx.Client(trust_env=False) as client:
        sent = [*bad, signed(secret, "1"), signed(secret, "1")]
        codes = [client.post(f"http://127.0.0.1:{port}", content="1", headers=each).status_code for each in sent]
    assert (codes, printed) == ([401] * 5 + [204] * 2, [1])
