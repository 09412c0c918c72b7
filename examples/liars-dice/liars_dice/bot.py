from random import Random

from kifu import Observation
from liars_dice.rules import Bid, Challenge, Event, Move, Rules, matching
from liars_dice.view import Seen


def basic(observation: Observation[Seen, Rules, Move, Event], rng: Random) -> Move:
    """Bids as few dice as it may, of a face that it expects that many of. If there is no such bid, it challenges."""
    cups, options = observation.state.cups, observation.options
    own = cups[observation.seat].faces or ()
    unseen = sum(cup.dice for cup in cups) - len(own)
    expected = {f: matching(own, f, options) + unseen * matching(range(1, 7), f, options) / 6 for f in range(1, 7)}
    likely = [bid for bid in observation.legal if isinstance(bid, Bid) and bid.count <= expected[bid.face]]
    return rng.choice([bid for bid in likely if bid.count == likely[0].count]) if likely else Challenge()
