import re

import pytest

from kifu_hearts.cards import DECK
from service.storage.schema import signing_keys
from tests.support.short_games import ONE_HAND
from tests.support.site import Site, ok

_INCIDENTAL = re.compile(r"[0-9a-f]{128}|[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}|\"next\":\"[\w-]+\"")


@pytest.fixture
def one_deal(settings):
    """A site that gives every table the same seed."""
    with Site(settings, new_seed=lambda: bytes(32)) as site:
        yield site


def all_that_is_fetched(table, caller):
    """Returns every response that the caller can get about a table, with hashes, ids and cursors masked."""
    n, path = table.view()["n"], table.path
    answers = [caller.get(path, at=at) for at in range(1, n + 1)]
    answers += [
        caller.get(path),
        caller.get(f"{path}/entries"),
        caller.get(f"{path}/record"),
        caller.get(path, seat="all"),
    ]
    answers += [table.move(caller, {"decision": 6, "action": {"type": "pass", "cards": [card] * 3}}) for card in DECK]
    listed = [item for inbox in ("tables", "changes") for item in caller.get(f"/v1/me/{inbox}").json.get("items", [])]
    texts = [f"{answer.status_code} {answer.text}" for answer in answers] + [
        repr(i) for i in listed if i["id"] == table.id
    ]
    return [_INCIDENTAL.sub("…", text) for text in texts]


def test_two_games_that_differ_only_in_what_others_passed_give_a_seat_and_a_spectator_the_same_bytes(one_deal):
    site = one_deal
    tables = [site.start(), site.start()]
    for choice, table in enumerate(tables):
        for person in table.people[1:]:
            ok(table.move(person, {"decision": 6, "action": table.view(person)["decision"]["legal"][-choice]}))
    for caller, alike in [(site.player("ann"), True), (site.anyone, True), (site.player("bo"), False)]:
        assert (all_that_is_fetched(tables[0], caller) == all_that_is_fetched(tables[1], caller)) == alike


def test_no_seed_or_key_leaves_the_server_before_the_table_is_over(site, capfd):
    table = site.start(options=ONE_HAND)
    for _ in range(10):
        table.step()
    stored, ann = site.service.tables.get(table.id), table.people[0]
    with site.service.database.reading() as db:
        signing_secret = db.execute(signing_keys.select()).one().secret
    paths = [table.path + end for end in ("", "?at=1", "/entries", "/record", "/chat")]
    paths += ["/v1/keys", "/v1/me", "/v1/me/tables", "/v1/me/changes", "/v1/me/records", "/metrics"]
    sent = "".join(ann.get(path).text for path in paths) + repr(stored) + "".join(capfd.readouterr())
    assert stored.opened.commitment in sent
    for secret in (stored.server_seed.hex(), stored.chance.deal_key.hex(), signing_secret, "seed of bo"):
        assert secret not in sent
    assert table.play_out().record()["server_seed"] == stored.server_seed.hex()
