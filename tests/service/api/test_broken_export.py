from contextlib import closing

import httpx
import pytest

from service.storage.clock import SystemClock
from tests.support.operations import Relay, logged
from tests.support.programs import Kifu
from tests.support.site import Site


def test_an_export_that_loses_its_database_half_way_does_not_end_as_a_complete_response(postgres, postgres_settings):
    with Site(postgres_settings, SystemClock()) as site:
        ann = site.player("ann")
        tables = [site.start(["ann", "bo"], "outlaws").resign(ann) for _ in range(3)]
        site.read_models()
    with closing(Relay(postgres.port)) as relay:
        url = postgres_settings.database_url.replace(f":{postgres.port}/", f":{relay.port}/")
        with Kifu("serve", "--no-worker", database_url=url) as node:
            asked = {"url": f"{node.url}/v1/me/records", "headers": {"Authorization": f"Bearer {ann.token}"}}
            relay.lose_answer_to = tables[1].id.encode()
            with pytest.raises(httpx.RemoteProtocolError):
                httpx.get(**asked, timeout=60, trust_env=False)
            assert len(httpx.get(**asked, timeout=60, trust_env=False).json()) == 3
            node.stop()
            assert "error" in {line["level"] for line in logged(node)}
