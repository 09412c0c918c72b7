"""The tests' own deals are the same on every run, and a real server's are not."""

import json

import pytest

from benchmarks.rig.kifu import FROM_SOURCE
from benchmarks.rig.seeds import seeds
from service.settings import Settings
from tests.support.live import example_game, signed_up
from tests.support.programs import Kifu
from tests.support.site import Site, together


@pytest.fixture
def start_again():
    """A function that puts the seeds back to where a new run of this test finds them."""
    before = set(seeds().folder.iterdir())

    def delete_counters():
        for counter in set(seeds().folder.iterdir()) - before:
            counter.unlink()

    return delete_counters


def server_seed(site, host):
    return site.service.tables.get(site.open([host, "open"], "outlaws").id).server_seed


def test_no_seed_is_repeated_by_threads_a_restart_or_a_second_node(settings):
    with Site(settings) as site, Site(settings, site.clock) as other:
        other.players["ann"] = site.player("ann").on(other)
        given = [server_seed(site, "ann"), server_seed(other, "ann")]
        site.restart()
        given += together(*[lambda: server_seed(site, "ann")] * 4)
    assert len(set(given)) == 6


def test_a_tables_seed_does_not_depend_on_the_order_of_requests(tmp_path, start_again):
    def run(hosts):
        start_again()
        with Site(Settings(tmp_path / hosts[0])) as site:
            return {host: server_seed(site, host) for host in hosts}

    assert run(["ann", "bo"]) == run(["bo", "ann"])


def test_the_example_plays_the_same_game_on_every_run(tmp_path, start_again):
    def run(folder):
        start_again()
        with Kifu("serve", data=folder) as server:
            example_game(server.url, "--game", "boss", "--record", folder / "record.json")
        return [entry.get("facts") for entry in json.loads((folder / "record.json").read_bytes())["entries"]]

    assert run(tmp_path / "first") == run(tmp_path / "second")


def test_a_server_started_as_an_operator_starts_it_never_repeats_a_seed(tmp_path):
    def first_seed(folder):
        with (
            Kifu("serve", "--no-worker", command=FROM_SOURCE, data=folder) as server,
            signed_up(server.url, "ann") as ann,
        ):
            path = f"/v1/tables/{ann.post('/v1/tables', json={'game': 'hearts'}).json()['id']}"
            ann.post(f"{path}/resign")
            return ann.get(f"{path}/record").json()["server_seed"]

    assert first_seed(tmp_path / "first") != first_seed(tmp_path / "second")
