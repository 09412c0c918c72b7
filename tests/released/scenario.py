"""Uses a site so that it stores one of every kind of thing that Kifu can store."""

from dataclasses import replace

from domain.canonical import DAY, stamp
from domain.games import GAMES, VERSIONS, game_added
from tests.support.disputes import filed, ruling, won_by_first
from tests.support.operations import kifu
from tests.support.receiver import status
from tests.support.short_games import ONE_HAND, short_options
from tests.support.signing import PlayerKey
from tests.support.site import PEOPLE, Seated, ok
from tests.support.tournaments import Cup, sit

PASSWORD = "an old password"
ANNS_KEY = PlayerKey("ann")
UNINSTALLED = replace(VERSIONS["outlaws", 1], id="uninstalled")
"""A game that is removed while one of its tables is running."""

_WHY = {"reason": "It was reported."}
_PLAY_ANY_CARD = [{"type": "play", "card": rank + suit} for rank in "23456789TJQKA" for suit in "CDHS"]


class SignedByAnn(Seated):
    """A table at which Ann, in seat 0, signs all that she does."""

    @classmethod
    def start(cls, site, seats, game, **terms):
        opened = site.open(seats, game, **terms)
        table, (ann, *others) = cls(site, opened.id, opened.people), opened.people
        sit(table, *others)
        seed = f"seed of ann for {game}"
        join = {"seat": 0, "seed": seed} | table.signed(type="join", player=ann.id, seed=seed)
        ok(ann.post(f"{table.path}/seats", join))
        return table

    def signed(self, **deed):
        return {"signed": ANNS_KEY.sign(self.view(self.people[0])["receipt"], 0, **deed)}

    def move(self, person, move=None):
        move = move or self.some_move(person)
        return super().move(person, move | self.signed(type="move", **move) if person is self.people[0] else move)

    def plan(self, steps):
        plan = {"steps": steps, "forced": True}
        ok(self.people[0].put(f"{self.path}/plan", plan | self.signed(type="plan", **plan)))


class Scenario:
    """`tables` and `tournaments` are named for what they show. `facts` is what a test needs and no answer gives."""

    def __init__(self, site, mail, receiver, phone):
        self.site, self.mail, self.receiver, self.phone = site, mail, receiver, phone
        self.ann, self.judge = site.player("ann", password=PASSWORD), site.player("judge")
        self.tables, self.tournaments, self.facts = {}, {}, {"mine": ANNS_KEY.public}

    def play(self):
        """Whatever lets time run out comes before the tables that must still be running at the end."""
        self._console()
        self._cancelled_tables()
        self._restore()
        self._finished_games()
        self._short_games()
        self._finished_tournament()
        self.site.service.operations.keys.replace()
        self._channels()
        self._running_games()
        self._waiting_tables()
        self._other_tournaments()
        self._rulings()
        self._moderation()
        self._accounts()
        self._pending_work()

    def _admin(self, *arguments):
        result = kifu("admin", *arguments, data=self.site.settings.data)
        assert result.returncode == 0, result.stderr

    def _console(self):
        self._admin("operator", "judge")
        self._admin("add-player", "gus")
        self._admin("operator", "gus")
        self._admin("operator", "gus", "--revoke")
        self._admin("token", "gus", "--as", "judge", "--reason", "Locked out.")
        self._admin("delete-player", "gus", "--yes", "--reason", "He asked.")

    def _cancelled_tables(self):
        self.tables["expired"] = self.site.open(["ann", "open"], "boss")
        self.tables["cancelled"] = self.site.open(["ann", "open"], "boss")
        ok(self.ann.delete(self.tables["cancelled"].path))
        self.site.pass_time(15 * 86400)
        self.site.work()

    def _restore(self):
        """Restores while one table is running, and another is suspended because its game is not installed."""
        table = self.tables["restored"] = SignedByAnn.start(self.site, ["ann", "bo"], "outlaws")
        with game_added(UNINSTALLED):
            self.site.restart()
            self.facts["uninstalled"] = self.site.start(["cy", "ed"], UNINSTALLED.id).id
        self.site.restart()
        self.site.service.operations.recovery.mark_restored()
        ok(self.ann.post(f"{table.path}/resign", table.signed(type="resign")))

    def _finished_games(self):
        """Plays a rated game of each kind to its end, with an outage, a timeout, time off and a plan."""
        for game in GAMES.values():
            options = {"max_turns": 10} if game.id == "outlaws" else short_options(game)
            terms = {"options": options, "clock": {"bank": 600, "increment": 5, "vacation": 1}}
            table = SignedByAnn.start(self.site, PEOPLE[: game.seat_counts[0]], game.id, rated=True, **terms)
            self.site.restart(down_for=60)
            self.site.pass_time(600)
            self.site.work()
            ok(self.ann.put("/v1/me/vacation", {"until": stamp(self.site.clock() + DAY)}))
            self.site.pass_time(1)
            ok(self.ann.delete("/v1/me/vacation"))
            while not (decision := table.view(self.ann)["decision"]):
                table.step()
            table.plan([decision["legal"][:2]])
            self.tables[game.id] = table.play_out()

    def _short_games(self):
        bots = self.tables["bots"] = self.site.start(["ann", "bot:random", "bot:basic", "bot:strong"])
        bots.step()
        bots.step()
        bots.resign(self.ann)
        clock = {"per_move": 60, "on_timeout": "forfeit"}
        self.tables["forfeited"] = self.site.start(["ann", "bo"], "boss", clock=clock)
        self.site.pass_time(61)
        self.site.work()

    def _finished_tournament(self):
        """A league of three, so each round has a bye. One game is ruled void, and one is a walkover."""
        cup = self.tournaments["finished"] = Cup(self.site, PEOPLE[:3], clock={"per_move": 60}).start()
        *decided, last = cup.tables()
        for table in decided:
            cup.decide(table)
        sit(last, last.people[0])
        self.site.pass_time(60)
        self.site.work()
        ok(ruling(self.judge, filed(decided[0]), "void"))

    def _channels(self):
        for kind in ("signed", "slack", "discord"):
            hook = ok(self.ann.post("/v1/me/webhooks", {"url": f"{self.receiver.url}/{kind}", "format": kind}))
        ok(self.ann.send("PATCH", f"/v1/me/webhooks/{hook['id']}", {"enabled": False}))
        self.phone.subscribe(self.ann)
        self.mail.subscribe(self.ann, "ann@example.org")

    def _running_games(self):
        for game in GAMES.values():
            seats = [*PEOPLE[: game.seat_counts[0] - 1], "bot:basic"]
            table = SignedByAnn.start(self.site, seats, game.id, options=short_options(game), visibility="public")
            for _ in range(6):
                table.step()
            assert table.view()["status"] == "playing"
            self.tables[f"running {game.id}"] = table
        table = self.tables["planned"] = SignedByAnn.start(
            self.site, ["ann", "bo", "di", "flo"], "hearts", options=ONE_HAND
        )
        ok(table.move(self.ann))
        table.plan([_PLAY_ANY_CARD])

    def _waiting_tables(self):
        bo, cy = self.site.player("bo"), self.site.player("cy")
        table = self.tables["reseated"] = self.site.open(["ann", "bo", "open"], "boss")
        sit(table, cy)
        for person in (cy, bo):
            ok(person.delete(f"{table.path}/seats/me"))
        ok(self.ann.put(f"{table.path}/seats/1", {"seat": "@di"}))
        ok(self.ann.put(f"{table.path}/seats/2", {"seat": "bot:random"}))
        self.tables["private"] = self.site.open(["ann", "bo"], "boss", visibility="private")
        rematch = ok(self.ann.post(f"{self.tables['nile'].path}/rematch"))
        self.tables["rematch"] = Seated(self.site, rematch["id"], [self.ann, bo])

    def _other_tournaments(self):
        """A Swiss in its first round, with one table over and one running. One that waits, and one cancelled."""
        cup = self.tournaments["running"] = Cup(self.site, PEOPLE, format="swiss", rounds=2, visibility="public")
        *_, ed, flo = cup.people
        ok(ed.delete(f"{cup.path}/players/me"))
        ok(cup.host.delete(f"{cup.path}/players/{flo.id}"))
        over, running = cup.start().tables()
        cup.decide(over)
        sit(running, *running.people)
        running.step()
        self.tournaments["waiting"] = Cup(self.site, ["ann"], "nile", visibility="private")
        cup = self.tournaments["cancelled"] = Cup(self.site, ["ann"])
        ok(cup.host.delete(cup.path))

    def _rulings(self):
        hearts, nile = self.tables["hearts"], self.tables["nile"]
        dispute = filed(hearts, n=8, reason="I was on my way.", receipts=[hearts.view(self.ann)["receipt"]])
        ok(ruling(self.judge, dispute, "replaced", "So you were.", ranks=[1, 2, 2, 4]))
        for verdict in ("dismissed", "stands"):
            ok(ruling(self.judge, filed(nile), verdict))
        filed(self.tables["forfeited"])
        self._moderate("void", table=self.tables["boss"].id)

    def _moderate(self, act, **body):
        ok(self.judge.post(f"/v1/moderation/{act}", body | _WHY))

    def _moderation(self):
        table, cup = self.tables["running hearts"], self.tournaments["running"]
        ok(self.ann.post(f"{table.path}/chat", {"text": "よろしく"}, {"Idempotency-Key": "greeting"}))
        ok(self.site.player("bo").post(f"{table.path}/chat", {"text": "A rude line."}))
        ok(self.ann.put("/v1/me/blocks/flo"))
        for about in ({"tournament": cup.id}, {"player": "ed"}, {"table": table.id, "line": 2}):
            report = ok(self.ann.post("/v1/reports", about | {"reason": "It is rude."}))
        self._moderate("remove-line", table=table.id, line=2)
        ok(self.judge.post(f"/v1/reports/{report['id']}/close", _WHY))
        self._moderate("rename-tournament", tournament=cup.id, name="Polite cup")
        for act in ("mute", "unmute", "suspend", "unsuspend"):
            self._moderate(act, player="host" if "mute" in act else self.site.player("ivy").id)
        self._moderate("rename", player="ed", name="Edwin")
        self._moderate("mute", player="bo", until=stamp(self.site.clock() + 7 * DAY))
        self._moderate("suspend", player="flo")

    def _accounts(self):
        self.facts["play_token"] = ok(self.ann.post("/v1/me/tokens", {"label": "a bot", "scope": "play"}))["token"]
        body, headers = {"name": "robot", "bot": True}, {"Idempotency-Key": "a key that is made for tests"}
        token = ok(self.site.anyone.post("/v1/players", body, headers))["token"]
        self.facts["sign_up"] = {"body": body, "headers": headers, "token": token}
        leaver = self.site.player("hal")
        self.tables["deleted"] = won_by_first(self.site, "ann", "hal")
        ok(leaver.delete("/v1/me"))
        del self.site.players["hal"]
        self.site.service.operations.installation.allow_sign_up(False)

    def _pending_work(self):
        """Leaves time off that is not over, a mailed code that is not used, and notices that wait for another try."""
        ok(self.site.player("di").put("/v1/me/vacation", {"until": stamp(self.site.clock() + 2 * DAY)}))
        ok(self.site.player("cy").put("/v1/me/email", {"address": "cy@example.org"}))
        self.receiver.answer = self.phone.answer = status(503)
        self.site.work()
        self.facts["mail_code"] = self.mail.to("cy@example.org")[-1].code
