import json
from random import Random

from domain.audit.actions import read_stored_action
from domain.audit.report import Fault
from domain.canonical import jcs
from domain.refusals import Malformed
from tests.domain.audit.games import quiet_record
from tests.domain.audit.tampering import places, tamper
from tests.support.kits import every_game


def accepted(read, plain):
    try:
        return read(plain)
    except (Fault, Malformed):
        return None


@every_game
def test_the_quick_reader_accepts_exactly_the_stored_forms_of_what_players_can_send(game):
    rng, verdicts = Random(8), set()
    played = [json.dumps(entry["action"]) for entry in quiet_record(game)["entries"] if "action" in entry]
    for saved in rng.choices(played, k=1500):
        plain = json.loads(saved)
        if rng.random() < 0.9:
            tamper(*rng.choice(list(places(plain))), rng)
        sent = accepted(game.read_action, plain)
        is_stored = sent is not None and jcs(sent).decode() == json.dumps(plain, sort_keys=True, separators=(",", ":"))
        assert accepted(lambda action: read_stored_action(game, action), plain) == (sent if is_stored else None), plain
        verdicts.add(is_stored)
    assert verdicts == {True, False}
