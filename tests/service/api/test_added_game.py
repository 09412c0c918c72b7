from domain.games import game_added
from tests.kifu.high_roll import GAME
from tests.support.site import ok


def test_a_game_that_is_added_reaches_the_filters_and_the_description_of_a_running_app(site):
    ann = site.player("ann")

    def known():
        filtered = [ann.get(path, game=GAME.id).status_code for path in ("/v1/tables", f"/v1/players/{ann.id}/ratings")]
        return filtered, f"- {GAME.id}\n" in ann.get("/openapi.yaml").text

    assert known() == ([400, 400], False)
    with game_added(GAME):
        assert known() == ([200, 200], True)
        assert ok(ann.post("/v1/tables", {"game": GAME.id}))["game"] == GAME.id
