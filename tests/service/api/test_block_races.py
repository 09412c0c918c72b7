"""Two players with a block who take the last two seats at once, on two machines."""

from contextlib import contextmanager

import sqlalchemy as sa

from tests.support.site import Site, ok, problem, together


@contextmanager
def after_the_first_read_of_blocks(call):
    """Makes the call in another thread, while the request that has just read the blocks waits."""
    calls = [call]

    def after_statement(connection, cursor, statement, *_):
        if calls and "FROM blocks" in statement:
            together(calls.pop())

    sa.event.listen(sa.Engine, "after_cursor_execute", after_statement)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", after_statement)


def test_a_join_is_checked_again_if_another_is_stored_between_its_check_and_its_write(site):
    ann, bo, table = site.player("ann"), site.player("bo"), site.open(["open", "open"], "boss")
    ok(ann.put("/v1/me/blocks/bo"))
    seats = f"{table.path}/seats"
    with Site(site.settings, site.clock) as other, after_the_first_read_of_blocks(lambda: ok(bo.on(other).post(seats))):
        assert problem(ann.post(seats)) == (403, "blocked")
    assert [seat["player"] for seat in table.view()["seats"]] == [bo.id, None]
