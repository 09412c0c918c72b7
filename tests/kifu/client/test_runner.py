"""What a running bot does about its own absence, restores, and the limits on invitations."""

import sqlite3
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx

from kifu.client import Client
from kifu.client.invitations import InvitationRule
from kifu.client.runner import THREAD_NAME, Runner
from kifu.client.series import MOST_DECLINED_IN_A_ROW, MOST_UNANSWERED, Series
from service.settings import Settings
from service.storage.sqlite import FILE_NAME
from tests.support.site import Site, eventually


class Told:
    """A listener that lists the arguments of each event."""

    def __init__(self):
        self.events = defaultdict(list)

    def __getattr__(self, event):
        return lambda *arguments: self.events[event].append(arguments)


def first_legal(view, feed):
    return view["decision"]["legal"][0]


@contextmanager
def running(wire, client, series=None, rule=None, **more):
    """Yields what the bot has told, and the future of its run. Its threads have ended before the site is closed."""

    def with_short_waits(request):
        if "wait" in request.url.params:
            request.url = request.url.copy_set_param("wait", 0.1)
        return wire.handle_request(request)

    told, before, transport = Told(), set(threading.enumerate()), httpx.MockTransport(with_short_waits)
    try:
        with (
            Client(client.url, client.token, folder=client.store.folder, transport=transport) as own,
            ThreadPoolExecutor(1) as pool,
        ):
            runner = Runner(own, lambda: first_legal, told, rule, **more)
            try:
                yield told.events, pool.submit(runner.run, series)
            finally:
                runner.stop()
    finally:
        for thread in set(threading.enumerate()) - before:
            if thread.name == THREAD_NAME:
                thread.join()


def invitations(client):
    return [table for table in client.tables(status="waiting") if table["invited"]]


def test_a_game_that_ended_while_the_bot_was_down_is_verified_once(wire):
    bot, ann = wire.player("Bot"), wire.player("Ann")
    older, missed, later = (bot.join(ann.open_table("outlaws", ["me", "@Bot"])) for _ in range(3))
    ann.resign(older)
    with running(wire, bot):
        eventually(lambda: len(bot.store.followed(bot.player)) == 2)
    for table in (missed, later):
        ann.resign(table)
        with running(wire, bot) as (told, _):
            eventually(lambda table=table: table["id"] not in bot.store.followed(bot.player))
        assert [(view["id"], report.ok) for view, report in told["over"]] == [(table["id"], True)]


def test_a_run_ends_when_a_restore_has_erased_its_table(wire, site, tmp_path):
    bot, ann = wire.player("Bot"), wire.player("Ann")
    (tmp_path / "copy").mkdir()
    with (
        closing(sqlite3.connect(site.settings.data / FILE_NAME)) as live,
        closing(sqlite3.connect(tmp_path / "copy" / FILE_NAME)) as copy,
    ):
        live.backup(copy)
    series = Series(bot, "outlaws", 1, rivals=["@Ann"])
    with Site(Settings(tmp_path / "copy")) as restored, running(wire, bot, series, recheck_seconds=0.2) as (told, run):
        eventually(lambda: any(table["seats"][0]["kind"] == "player" for table in invitations(ann)))
        wire.site = restored
        assert run.result(60) == 1
    assert [error.code for _, error in told["trouble"]] == ["not_found"]


def test_only_a_few_invitations_are_unanswered_at_once(wire):
    bot, ann = wire.player("Bot"), wire.player("Ann")
    games = MOST_UNANSWERED + 3
    with running(wire, bot, Series(bot, "outlaws", games, rivals=["@Ann"])) as (_, run):
        for left in range(games, 0, -1):
            eventually(lambda left=left: len(invitations(ann)) >= min(left, MOST_UNANSWERED))
            waiting = invitations(ann)
            assert len(waiting) <= MOST_UNANSWERED
            table = ann.join(waiting[-1])
            eventually(lambda table=table: ann.view(table)["status"] == "playing")
            ann.resign(table)
        assert run.result(60) == 0


def test_a_rival_who_keeps_declining_is_not_invited_again(wire):
    bot, ann = wire.player("Bot"), wire.player("Ann")
    with running(wire, bot, Series(bot, "outlaws", 50, rivals=["@Ann"])) as (told, run):

        def declined_all():
            for table in invitations(ann):
                ann.leave(table)
            return run.done()

        eventually(declined_all)
    sent = len(list(bot.tables(status="cancelled")))
    assert MOST_DECLINED_IN_A_ROW <= sent < MOST_UNANSWERED + MOST_DECLINED_IN_A_ROW
    assert run.result() == 50 - sent
    assert ["no more are sent" in str(error) for _, error in told["trouble"]] == [True]


def test_an_invitation_that_is_gone_when_it_is_declined_is_no_trouble(wire):
    bot, ann = wire.player("Bot"), wire.player("Ann")
    table = ann.open_table("outlaws", ["me", "@Bot"], rated=True)
    wire.once("DELETE", "/seats/me", lambda send: send() and send())
    with running(wire, bot, rule=InvitationRule()) as (told, _):
        eventually(lambda: ann.view(table)["seats"][1]["kind"] == "closed")
        ann.open_table("outlaws", ["me", "@Bot"], rated=True)
        eventually(lambda: told["declined"])
    assert told["trouble"] == []


def test_a_named_rival_has_one_seat_and_bots_fill_the_rest(wire):
    bot, _ = wire.player("Bot"), wire.player("Ann")
    for rivals, level in ((["@Ann"], "basic"), (["@Ann", "bot:random"], "random")):
        seats = Series(bot, "hearts", 1, rivals=rivals).open(0)["seats"]
        assert [seat["level"] or seat["name"] for seat in seats] == ["Bot", "Ann", level, level]
