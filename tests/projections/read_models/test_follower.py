import pytest
import sqlalchemy as sa
from eventsourcing.persistence import IntegrityError, StoredEvent

from projections.read_models.follower import Follower, positions
from projections.read_models.listings import Filter, Listings, ListingsProjection
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, ok, together


def test_every_read_model_equals_its_rebuild_after_concurrent_play_and_rolled_back_writes(site, settings):
    games = [
        ("hearts", ["ann", "bo", "cy", "di"], ONE_HAND),
        ("boss", ["ann", "bot:basic"], {}),
        ("outlaws", ["bo", "cy"], {}),
    ]
    tables = [
        site.start(seats, game, options=options, visibility="public", rated=True) for game, seats, options in games
    ]
    site.open()
    recorder = site.service.tables.recorder

    def play(table):
        for _ in range(40):
            if not site.service.tables.get(table.id).over:
                table.step()

    def fail_to_write():
        for _ in range(20):
            with pytest.raises(IntegrityError):
                recorder.insert_events([StoredEvent(tables[0].id, n, "table.moved", b"{}") for n in (2, 9999)])

    with Site(settings, site.clock) as other:
        readers = [lambda node=node: [ok(node.anyone.get("/v1/tables")) for _ in range(20)] for node in (site, other)]
        together(*[lambda table=table: play(table) for table in tables], fail_to_write, *readers)
    site.start(["ann", "bo"], "nile", rated=True).resign(site.player("bo"))
    followed = site.read_models()
    assert (len(followed["listings"]), bool(followed["due"])) == (5, True)
    assert followed == site.rebuilt_read_models()


def test_a_batch_that_fails_leaves_neither_rows_nor_position(site):
    class Failing:
        metadata = sa.MetaData()

        def apply(self, db, batch):
            raise RuntimeError

    service = site.service
    site.start()
    service.read_models.follower.reset()
    with pytest.raises(RuntimeError):
        Follower("read_models", service.database, service.tables, [ListingsProjection(), Failing()]).catch_up()
    assert (
        service.read_models.follower.position(),
        Listings(service.database).ids(site.player("ann").id, Filter(["playing"])),
    ) == (0, [])


def test_read_models_of_another_shape_are_made_anew_at_start(site):
    site.start()
    before = site.read_models()
    with site.service.database.writing() as db:
        db.exec_driver_sql("DROP TABLE due")
        db.execute(positions.update().where(positions.c.follower == "read_models").values(shape="another release's"))
    site.restart()
    assert site.read_models() == before


def test_a_damaged_table_does_not_stop_the_others(site):
    damaged = site.start()
    site.service.tables.recorder.insert_events([StoredEvent(damaged.id, 7, "table.moved", b"not JSON")])
    healthy = site.start(["bot:random"] * 4, options=ONE_HAND)
    site.work()
    assert healthy.view()["status"] == "finished"
