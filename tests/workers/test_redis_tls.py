"""Each of Kifu's three clients of Redis, against a real Redis behind TLS."""

from contextlib import suppress
from threading import Thread

import pytest
from kombu.exceptions import OperationalError
from redis import Redis as Client

from benchmarks.rig.ports import free_port
from benchmarks.rig.servers import Redis
from service.application.limits import EXPORTS, Limits
from tests.support.certificates import self_signed
from tests.support.programs import need
from tests.support.site import eventually
from workers.broker import TaskPublisher, celery_app
from workers.tasks import Task, TaskQueue

TASK = Task("task", TaskQueue("queue", threads=1), run=print, due=list)


class TlsRedis(Redis):
    """A Redis behind TLS. It also has a port without TLS, on which the test asks what it was sent."""

    def __init__(self, certificate):
        super().__init__()
        self.tls_port, self._certificate = free_port(), str(certificate)

    def command(self):
        files = ["--tls-cert-file", self._certificate, "--tls-key-file", self._certificate]
        return [*super().command(), "--tls-port", str(self.tls_port), "--tls-auth-clients", "no", *files]

    def has_run(self, command):
        with Client.from_url(self.url) as client:
            return f"cmdstat_{command}" in client.info("commandstats")


def queue_a_task(url):
    with celery_app(url, [TASK]) as app, suppress(OperationalError):
        app.tasks["kifu.task"].apply_async()


def claim_a_task(url):
    publisher = TaskPublisher(url, [TASK])
    # Set by the attempt, whichever way it ends.
    publisher.reachable = None
    publisher.send("task", ())
    Thread(target=publisher.publish_until_closed, daemon=True).start()
    eventually(lambda: publisher.reachable is not None)
    publisher.close()


def count_a_request(url):
    Limits(enforced=True, redis_url=url).spend(EXPORTS, "ann")


@pytest.mark.parametrize(
    ("use", "command"), [(queue_a_task, "lpush"), (claim_a_task, "set"), (count_a_request, "evalsha")]
)
@pytest.mark.parametrize(
    ("host", "trusted_by", "accepted"),
    [
        ("127.0.0.1", "url", True),
        ("127.0.0.1", "system", True),
        ("127.0.0.1", "nobody", False),
        ("other.example", "url", False),
        ("other.example", "system", False),
    ],
)
def test_the_certificate_must_be_trusted_and_be_for_the_urls_host(
    tmp_path, monkeypatch, use, command, host, trusted_by, accepted
):
    need("redis-server")
    certificate = self_signed(tmp_path, host)
    if trusted_by == "system":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    query = f"?ssl_ca_certs={certificate}" if trusted_by == "url" else ""
    with TlsRedis(certificate) as redis:
        use(f"rediss://127.0.0.1:{redis.tls_port}/0{query}")
        assert redis.has_run(command) == accepted
