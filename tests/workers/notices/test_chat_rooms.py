import re

import pytest

from tests.support.receiver import status
from tests.support.site import ok, problem
from tests.workers.notices.kit import HOOKS, invite_ann, shown, soon, switch

LOUD = ["<!channel> @here *a* &amp;", "@everyone <@&1> **a** ||b|| `c` \\_", "[a](https://x.example) :b: #c"]


def add_room(site, receiver, kind, name="ann"):
    return ok(site.player(name).post(HOOKS, {"url": receiver.url, "format": kind}))


def lines_about_loud_names(site, receiver, kind, field):
    """Returns lines in which loud names stand for both the room's owner and the other player, without their links."""
    add_room(site, receiver, kind, LOUD[0])
    for name in LOUD[1:]:
        site.open([name, LOUD[0]], "outlaws")
    soon(site)
    assert len(receiver.received) == 2
    return [got.json[field].rpartition(" ")[0] for got in receiver.received]


@pytest.mark.parametrize(
    ("kind", "field", "rest"),
    [
        ("Slack", "text", {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}),
        ("discord", "content", {"allowed_mentions": {"parse": []}, "flags": 4}),
    ],
)
def test_a_room_gets_one_line_with_its_link(site, receiver, mail, kind, field, rest):
    assert add_room(site, receiver, kind)["format"] == kind.lower()
    table = invite_ann(site)
    soon(site)
    line = f"For ann: bo invites you to a game of Outlaws. https://kifu.example/#/tables/{table.id}"
    assert [got.json for got in receiver.received] == [{field: line, **rest}]


@pytest.mark.parametrize(
    ("kind", "given", "called"),
    [
        ("discord", "", "?wait=true"),
        ("discord", "?thread_id=7&wait=false", "?thread_id=7&wait=true"),
        ("slack", "", ""),
    ],
)
def test_discord_is_asked_to_answer_only_once_it_has_saved_the_message(site, receiver, kind, given, called):
    ok(site.player("ann").post(HOOKS, {"url": receiver.url + given, "format": kind}))
    invite_ann(site), soon(site)
    assert [got.path for got in receiver.received] == [f"/private-path{called}"]


def test_no_name_can_ping_or_link_in_slack(site, receiver):
    for line in lines_about_loud_names(site, receiver, "slack", "text"):
        assert not re.search(r"[<>\n]|&(?!amp;|lt;|gt;)|[@#.:][\w/]", line), line
        assert "&lt;!channel&gt; @here *a* &amp;amp;" in line.replace("\u200b", "")


def test_no_name_can_ping_link_or_format_in_discord(site, receiver):
    for line in lines_about_loud_names(site, receiver, "discord", "content"):
        assert not re.search(r"[\\<>*_|`\[\]#\n]|[@.:][\w/]", re.sub(r"\\\W|\\_", "", line)), line
        assert LOUD[0] in re.sub(r"\\(.)|\u200b", r"\1", line)


def test_a_room_that_was_deleted_is_switched_off_and_takes_no_test(site, receiver):
    hook, ann, receiver.answer = add_room(site, receiver, "discord"), site.player("ann"), status(404)
    assert ann.post(f"{HOOKS}/{hook['id']}/test").status_code == 204
    site.work()
    assert "This is a test." in receiver.received[0].json["content"]
    assert (shown(site)["enabled"], problem(ann.post(f"{HOOKS}/{hook['id']}/test"))) == (False, (409, "channel_off"))
    assert ok(switch(site, hook, on=True))["enabled"]


def test_a_signed_webhook_gets_a_test_and_a_link(site, receiver, mail):
    hook, ann = add_room(site, receiver, "signed"), site.player("ann")
    ann.post(f"{HOOKS}/{hook['id']}/test"), site.work()
    table = invite_ann(site)
    site.work()
    test, invitation = (got.json for got in receiver.received)
    assert (test["type"], test["data"]["player"]) == ("test", ann.id)
    assert invitation["data"]["url"] == f"https://kifu.example/#/tables/{table.id}"
