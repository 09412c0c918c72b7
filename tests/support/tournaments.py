"""Helpers that run a tournament through the API."""

from tests.support.site import PEOPLE, Seated, ok

DAY = 86_400


class Cup:
    """A tournament that the player `host` organises, and that these players have entered."""

    def __init__(self, site, names=PEOPLE[:4], game="boss", **terms):
        self.site, self.host, self.people = site, site.player("host"), [site.player(name) for name in names]
        self.id = ok(self.host.post("/v1/tournaments", {"name": "Spring cup", "game": game, **terms}))["id"]
        self.path = f"/v1/tournaments/{self.id}"
        for person in self.people:
            ok(person.post(f"{self.path}/players"))

    def start(self):
        ok(self.host.post(f"{self.path}/start"))
        return self

    def view(self, caller=None):
        return ok((caller or self.people[0]).get(self.path))

    def tables(self, **which):
        """Returns the tables with these fields. Each one's `people` are in the order of its seats."""
        by_id = {person.id: person for person in self.people}
        return [
            Seated(self.site, table["id"], [by_id[seat["player"]] for seat in table["seats"]])
            for table in self.view()["tables"]
            if which.items() <= table.items()
        ]

    def decide(self, table):
        """Plays a table so that its players rank in the order in which they entered."""
        sit(table, *table.people)
        return table.resign(*sorted(table.people, key=self.people.index)[:0:-1])

    def play_out(self):
        self.site.work()
        while waiting := self.tables(status="waiting"):
            for table in waiting:
                self.decide(table)
            self.site.work()
        return self

    def points(self):
        return {row["name"]: row["points"] for row in self.view()["standings"]}

    def record(self):
        return ok(self.people[0].get(f"{self.path}/record"))


def sit(table, *people):
    for person in people:
        ok(person.post(f"{table.path}/seats", {"seed": f"seed of {person.name}"}))
