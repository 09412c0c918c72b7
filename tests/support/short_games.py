"""Options that make a game short, for tests that play it to its end through the service."""

from tests.support.kits import kit_of

ONE_HAND = {"start_score": 1}
# These two kits ask for several hands or reshuffles, because the conformance suite must reach those rules.
_SHORTER_THAN_THE_KITS = {"hearts": ONE_HAND, "nile": {"reshuffles": 0}}


def short_options(game):
    return _SHORTER_THAN_THE_KITS.get(game.id) or kit_of(game).OPTIONS
