"""The basic bot of Hearts, which follows rules of thumb and does not search."""

from random import Random

from kifu_hearts.actions import HeartsAction, Pass, Play
from kifu_hearts.bots.bits import NAME, names
from kifu_hearts.bots.observation import HeartsObservation, PublicState, hand_of, legal_of, public_state
from kifu_hearts.bots.passing import ranked_passes
from kifu_hearts.bots.policies import avoid_points, moon_policy, moon_threat


def choose(observation: HeartsObservation, rng: Random) -> HeartsAction:
    if observation.state.phase == "passing":
        _, passed = ranked_passes(hand_of(observation))[0]
        return Pass(names(passed))
    return Play(NAME[_policy_card(public_state(observation), hand_of(observation), legal_of(observation))])


def _policy_card(public: PublicState, hand: int, legal: int) -> int:
    """The card that the policies choose from `legal`."""
    if legal.bit_count() == 1:
        return legal
    threat = moon_threat(public.taken)
    policy = (
        avoid_points if threat is None else moon_policy(threat, public.taken, public.seat, public.trick, public.winner)
    )
    return policy(legal, public.unplayed ^ hand, public.trick, public.top, public.shown_out)
