"""Four people play Hearts for over a month with no tab open. Each comes to the table only when a notice links to it."""

import json
from contextlib import ExitStack

from click.testing import CliRunner

from domain.canonical import DAY, millis, stamp
from service.cli import main
from tests.support.mail_server import SITE, MailServer
from tests.support.push_receiver import PushReceiver
from tests.support.signing import PlayerKey
from tests.support.site import Site, ok

HOUR = 3600
NOTICE_WITHIN = 120
LOOKS = {8: "ann", 9: "cy", 12: "bo", 13: "di", 18: "bo", 19: "ann", 21: "di", 22: "cy"}
"""The hours of the day at which someone reads their mail or looks at their phone."""
HOLIDAY_FROM, HOLIDAY_DAYS = 9, 8


class Person:
    def __init__(self, site, name, mail, push, plans):
        self.site, self.caller, self.key, self.plans = site, site.player(name), PlayerKey(name), plans
        self.mail, self.address = mail, mail and mail.subscribe(self.caller)
        self.push = push
        if push:
            push.subscribe(self.caller)
        self.read, self.away_until = set(), 0

    def notices(self):
        """Returns the id and the link of each message so far, on every channel."""
        mails = self.mail.to(self.address) if self.mail else []
        by_mail = [(mail.message["Message-ID"], f"{SITE}/#/tables/{table}") for mail in mails for table in mail.tables]
        return by_mail + [(message["id"], message["url"]) for message in (self.push.messages if self.push else [])]

    def look(self):
        if self.site.clock() >= self.away_until:
            unread = set(self.notices()) - self.read
            self.read |= unread
            for link in {link for _, link in unread}:
                self.visit("/v1" + link.removeprefix(f"{SITE}/#"))

    def visit(self, path):
        view = ok(self.caller.get(path))
        if view["you"] is None:
            seat = next(seat["seat"] for seat in view["seats"] if seat["player"] == self.caller.id)
            seed = f"seed of {self.caller.name}"
            signed = self.key.sign(view["receipt"], seat, type="join", player=self.caller.id, seed=seed)
            view = ok(self.caller.post(f"{path}/seats", {"seat": seat, "seed": seed, "signed": signed}))
        while decision := view["decision"]:
            move = {"decision": decision["id"], "action": self.site.rng.choice(decision["legal"])}
            signed = self.key.sign(view["receipt"], view["you"], type="move", **move)
            view = ok(self.caller.post(f"{path}/moves", move | {"signed": signed}))["view"]
        if self.plans and view["status"] == "playing" and view["state"]["hand"]:
            plan = {"steps": [[{"type": "play", "card": card} for card in view["state"]["hand"]]], "forced": True}
            signed = self.key.sign(view["receipt"], view["you"], type="plan", **plan)
            ok(self.caller.put(f"{path}/plan", plan | {"signed": signed}))
        assert self.caller.put(f"{path}/shown", {"n": view["n"]}).status_code == 204

    def take_holiday(self):
        self.away_until = self.site.clock() + HOLIDAY_DAYS * DAY
        ok(self.caller.put("/v1/me/vacation", {"until": stamp(self.away_until)}))


def live_a_day(site, people):
    for hour, until in zip(LOOKS, [*list(LOOKS)[1:], 24 + min(LOOKS)], strict=True):
        people[LOOKS[hour]].look()
        for seconds in (0, NOTICE_WITHIN):
            site.pass_time(seconds)
            site.work()
        site.pass_time((until - hour) * HOUR - NOTICE_WITHIN)
        site.work()


def test_a_month_long_game_is_played_by_notices_alone(settings, tmp_path):
    with ExitStack() as running:
        mail = running.enter_context(MailServer())
        site = running.enter_context(Site(settings, webhook_addresses="any", **mail.settings))
        phones = {name: running.enter_context(PushReceiver()) for name in ("bo", "cy", "di")}
        people = {
            name: Person(site, name, mail if name != "bo" else None, phones.get(name), plans=name in ("ann", "bo"))
            for name in ("ann", "bo", "cy", "di")
        }
        table = site.open(options={"start_score": 24})
        people["ann"].visit(table.path)
        for day in range(120):
            if day == HOLIDAY_FROM:
                people["cy"].take_holiday()
            live_a_day(site, people)
            if site.service.tables.get(table.id).over:
                break
        record = table.record()
        heard = {name: [notice_id for notice_id, _ in person.notices()] for name, person in people.items()}
        told = [[(m["title"], m["body"]) for m in phone.messages] for phone in phones.values()]
        told += [[sent.text for sent in mail.to(person.address)] for person in people.values() if person.mail]

    entries = record["entries"]
    assert entries[-1]["result"]["reason"] == "played_out"
    assert millis(entries[-1]["at"]) - millis(entries[0]["at"]) > 30 * DAY
    assert {entry["by"] for entry in entries if entry["type"] == "moved"} == {"player", "plan"}
    assert [entry["seat"] for entry in entries if entry["type"] == "vacation"] == [2]
    for messages in (*heard.values(), *told):
        assert len(set(messages)) == len(messages) > 10
    (tmp_path / "record.json").write_text(json.dumps(record))
    for seat, person in enumerate(people.values()):
        run = CliRunner().invoke(main, ["verify", str(tmp_path / "record.json"), "--mine", person.key.public, "--json"])
        assert run.exit_code == 0, run.output
        assert json.loads(run.output)["proof"]["seats"][seat]["basis"] == "your_signatures"
