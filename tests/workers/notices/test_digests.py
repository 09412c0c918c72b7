"""Notices by mail."""

import pytest

from service.application.limits import NOTICE_MAILS_A_DAY
from tests.support.disputes import kifu
from tests.support.mail_server import SITE
from tests.support.site import Caller, Site, ok, problem
from tests.support.tournaments import Cup
from tests.workers.notices.kit import DAY, HOUR, after, invite_ann, mark_shown, soon, start_for_two

EMAIL = "/v1/me/email"


@pytest.fixture
def ann(site, mail):
    mail.subscribe(site.player("ann"))
    return site.player("ann")


def unsubscribe_path(sent):
    return sent.message["List-Unsubscribe"].strip("<>").removeprefix(SITE)


def test_one_message_covers_all_that_waits(site, mail, ann):
    tables = [start_for_two(site) for _ in range(5)]
    after(site, 30)
    tables.append(invite_ann(site))
    after(site, 30), soon(site)
    (sent,) = mail.received
    assert (sent.recipients, sent.subject) == (["ann@players.example"], "Your turn in Outlaws, and 5 more")
    assert sorted(sent.tables) == sorted(table.id for table in tables)


@pytest.mark.parametrize("visit", ["a move", "a view that was shown", "a declined invitation"])
def test_the_next_comes_after_a_visit_and_repeats_nothing(site, mail, ann, visit):
    first, invited = start_for_two(site), invite_ann(site)
    soon(site)
    later = [(start_for_two(site, clock={"per_move": 9 * DAY}), soon(site))[0] for _ in range(3)]
    # Opening and joining those tables were visits.
    mail.received.clear()
    held = invite_ann(site)
    first.view(ann), ann.get("/v1/me/tables"), ok(later[0].move(site.player("bo"))), after(site, DAY)
    assert mail.received == []
    {
        "a move": lambda: ok(first.move(ann)),
        "a view that was shown": lambda: mark_shown(first, ann),
        "a declined invitation": lambda: ok(ann.delete(f"{invited.path}/seats/me")),
    }[visit]()
    site.work(), soon(site), soon(site)
    assert [sent.tables for sent in mail.received] == [[held.id]]
    assert f"{3 if visit == 'a move' else 4} other games also wait for your move." in mail.received[0].text


def test_one_message_names_everyone_who_declined(site, mail, ann):
    table = site.open(["ann", "bo", "cy", "di"])
    for person in table.people[1:3]:
        ok(person.delete(f"{table.path}/seats/me"))
    soon(site)
    (sent,) = mail.received
    assert sent.subject == "A seat to fill in Hearts, and 1 more"
    assert [name for name in ("bo", "cy", "di") if f"{name} will not play" in sent.text] == ["bo", "cy"]


def test_being_removed_from_a_table_is_no_visit(site, mail, ann):
    table, bo = invite_ann(site), site.player("bo")
    soon(site)
    for seat in ("open", "@ann"):
        ok(bo.put(f"{table.path}/seats/1", {"seat": seat})), soon(site)
    assert len(mail.received) == 1


def test_answering_a_decision_with_a_plan_is_a_visit(site, mail, ann):
    table = start_for_two(site)
    soon(site)
    held = invite_ann(site)
    soon(site)
    ok(ann.put(f"{table.path}/plan", {"steps": [table.view(ann)["decision"]["legal"][:1]]}))
    site.work(), soon(site)
    assert [sent.tables for sent in mail.received] == [[table.id], [held.id]]


def test_without_a_visit_the_next_comes_for_near_deadlines_which_share_it(site, mail, ann):
    tables = [start_for_two(site, clock={"per_move": 3 * DAY + hours * HOUR}) for hours in range(3)]
    soon(site)
    held = invite_ann(site)
    after(site, 54 * HOUR - 62)
    assert len(mail.received) == 1
    soon(site)
    ok(tables[2].move(site.player("bo")))
    for _ in range(4):
        after(site, HOUR)
    _, reminder = mail.received
    assert reminder.subject == "Time is running out in Outlaws, and 3 more"
    assert reminder.tables == [*(table.id for table in tables), held.id]


def test_a_player_who_never_visits_is_warned_before_every_timeout(site, mail, ann):
    table = site.start(["ann", "bot:basic", "bot:basic", "bot:basic"])
    while not table.view()["result"]:
        after(site, 6 * HOUR)
    assert [sent.subject for sent in mail.received] == ["Your turn in Hearts", *["Time is running out in Hearts"] * 3]


def test_an_invitation_that_was_held_back_goes_a_day_before_it_expires(site, mail, ann):
    invite_ann(site), soon(site)
    held = invite_ann(site)
    soon(site), after(site, 13 * DAY - 62)
    assert len(mail.received) == 1
    soon(site)
    assert mail.received[1].tables == [held.id]


def test_a_tournaments_table_is_told_of_in_time_to_sit_down(site, mail, ann):
    cup = Cup(site, ["ann", "bo"])
    invite_ann(site), soon(site)
    (table,) = cup.start().tables()
    after(site, 2 * DAY)
    assert len(mail.received) == 1
    after(site, 7 * HOUR)
    assert (mail.received[1].tables, table.view()["status"]) == ([table.id], "waiting")


def test_a_player_who_never_visits_is_told_of_a_walkover(site, mail, ann):
    (table,) = Cup(site, ["ann", "bo"], clock={"per_move": 20 * HOUR}).start().tables()
    soon(site), after(site, 15 * HOUR), after(site, 5 * HOUR), soon(site)
    assert [(sent.subject, sent.tables) for sent in mail.received] == [
        ("An invitation to The Boss", [table.id]),
        ("Time is running out in The Boss", [table.id]),
        ("You missed your game of The Boss", [table.id]),
    ]


def test_a_table_that_a_tournament_opens_is_no_visit_of_its_organiser(site, mail):
    mail.subscribe(site.player("host"))
    cup = Cup(site, ["host", "bo"])
    site.open(["bo", "host"], "outlaws"), soon(site)
    cup.start(), soon(site), soon(site)
    assert [sent.subject for sent in mail.received] == ["An invitation to Outlaws"]


def test_an_operators_new_token_erases_an_address_that_a_thief_may_have_set(site, ann):
    rescued = Caller(site, token=kifu(site, "admin", "token", "ann").stdout.strip())
    assert ok(rescued.get(EMAIL))["address"] is None


def test_news_holds_back_more_news_but_no_invitation(site, mail, ann):
    tables = [start_for_two(site) for _ in range(3)]
    for table in tables:
        mark_shown(table, ann)
    for table in tables:
        table.resign(site.player("bo")), soon(site)
    invitation = invite_ann(site)
    soon(site)
    assert [sent.tables for sent in mail.received] == [[tables[0].id], [invitation.id, tables[1].id, tables[2].id]]


def test_an_account_gets_only_so_many_a_day_and_reminders_still_come(site, mail, ann):
    table = start_for_two(site, clock={"per_move": 8 * HOUR})
    for number in range(NOTICE_MAILS_A_DAY + 2):
        # One player alone may not send this many invitations.
        mark_shown(table, ann), site.open([("bo", "cy")[number % 2], "ann"], "outlaws"), soon(site)
    assert len(mail.received) == NOTICE_MAILS_A_DAY
    after(site, 6 * HOUR)
    assert [sent.subject[:19] for sent in mail.received[NOTICE_MAILS_A_DAY:]] == ["Time is running out"]
    after(site, 18 * HOUR), mark_shown(table, ann), soon(site)
    assert len({table for sent in mail.received for table in sent.tables}) == NOTICE_MAILS_A_DAY + 3


@pytest.mark.parametrize("encoding", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_one_click_unsubscribes_and_fetching_the_link_does_not(site, mail, ann, encoding):
    ann.post(f"{EMAIL}/test"), site.work()
    (sent,) = mail.received
    path = unsubscribe_path(sent)
    assert f"List-Unsubscribe: <{SITE}{path}>\r\n".encode() in sent.raw
    assert (sent.message["List-Unsubscribe-Post"], path in sent.text) == ("List-Unsubscribe=One-Click", True)
    assert site.client.get(path).location == f"/#/account?unsubscribe={path.rpartition('/')[2]}"
    for wrong in (path[:-1], "/unsubscribe/%00.é"):
        assert problem(site.client.post(wrong)) == (404, "not_found")
    assert ok(ann.get(EMAIL))["enabled"]
    for _ in range(2):
        assert site.client.post(path, data={"List-Unsubscribe": "One-Click"}, content_type=encoding).status_code == 200
    start_for_two(site), soon(site)
    assert (len(mail.received), ok(ann.get(EMAIL))["enabled"]) == (1, False)
    ok(ann.send("PATCH", EMAIL, {"enabled": True})), after(site, 54 * HOUR)
    assert mail.received[1].subject == "Time is running out in Outlaws"


def test_a_name_is_only_text_in_any_script(site, mail, ann):
    site.open(["Зоя <b>=?utf-8?q?x?= Bcc:", "ann"], "outlaws"), soon(site)
    (sent,) = mail.received
    assert sent.raw.isascii()
    assert (sent.subject, sent.text.partition(" invites")[0]) == (
        "An invitation to Outlaws",
        "Зоя <b>=?utf-8?q?x?= Bcc:",
    )


def test_a_message_that_is_refused_for_now_is_sent_later_and_once(site, mail, ann):
    mail.refusal, table = "451 Later", start_for_two(site)
    soon(site)
    assert ok(ann.get(EMAIL))["last_failure"] == "The mail server refused this address, with status 451."
    mail.refusal = None
    soon(site), soon(site)
    assert ([sent.tables for sent in mail.received], ok(ann.get(EMAIL))["last_failure"]) == ([[table.id]], None)


def test_days_of_a_wrong_set_up_switch_nobody_off_and_lose_nothing(site, mail, ann):
    table = invite_ann(site)
    with Site(site.settings, site.clock, smtp_url=mail.url.replace("//", "//user:word@")) as broken:
        for _ in range(14):
            after(broken, 8 * HOUR)
    assert (mail.received, ok(ann.get(EMAIL))["last_failure"]) == ([], "This server cannot send mail just now.")
    after(site, 301)
    assert [sent.tables for sent in mail.received] == [[table.id]]
