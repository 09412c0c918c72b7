"""Weighs deals by how well they explain what the other seats have passed and played (importance sampling)."""

from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from kifu_hearts.bots.batch import HOPEFUL, ORDINARY, SHOOTER, Batch, Ints, count
from kifu_hearts.bots.bits import BIT, bits
from kifu_hearts.bots.determinization import fitting_deals
from kifu_hearts.bots.features import Choices, pass_choices, play_choices
from kifu_hearts.bots.network import gaps, odds
from kifu_hearts.bots.observation import HeartsObservation, tricks_of
from kifu_hearts.bots.rollout import distinct_legal
from kifu_hearts.bots.sampling import BITS, draws
from kifu_hearts.cards import DECK, RANKS
from kifu_hearts.rules import PASS_OFFSET, PASSED_CARDS
from kifu_hearts.state import SEATS

Chances = NDArray[np.float64]

# The share of rivals that are taken to be keen to shoot the moon, before they have done anything.
SHOOTER_SHARE = 0.2
# Rivals have styles of their own. So the networks' gaps are divided by this, and some moves are put down to chance.
TEMPERATURE = 3
PLAYED_AT_RANDOM, PASSED_AT_RANDOM = 0.1, 0.2
# The least share of the deals that their weights must be worth, as an effective sample size.
EFFECTIVE_SHARE = 0.06
_HEAVIEST = 1 << 20


def guessed_keenness(number: int, me: int, rng: Random) -> Ints:
    keenness = np.where(draws(rng, number, SEATS) < SHOOTER_SHARE * (1 << BITS), SHOOTER, ORDINARY)
    keenness[:, me] = HOPEFUL
    return keenness


def weighted_deals(observation: HeartsObservation, number: int, rng: Random) -> tuple[Batch, Ints]:
    """Deals that fit the observation, played up to the present with a guess at who is a shooter, and their weights."""
    me, plays = observation.seat, list(chain(*tricks_of(observation.state)))
    played = [bits(play.card for play in plays if play.seat == seat) for seat in range(SEATS)]
    batch = Batch.opening(fitting_deals(observation, number, rng) | played, guessed_keenness(number, me, rng))
    likelihoods = _pass_likelihoods(observation, batch, rng) if observation.state.received else np.ones(number)
    for play in plays:
        cards = np.full(number, BIT[play.card], np.int64)
        if play.seat != me:
            likelihoods *= _play_likelihoods(batch, cards)
        batch.play(cards)
    return batch, _tempered(likelihoods)


def _tempered(likelihoods: Chances) -> Ints:
    """Integer weights: the likelihoods' square roots, taken again until the effective sample size is large enough.

    Rivals do not play as the networks do, so the raw likelihoods predict their cards worse than equal weights.
    """
    while True:
        likelihoods = np.sqrt(likelihoods)
        weights: Ints = (likelihoods / likelihoods.max() * _HEAVIEST).astype(np.int64)
        total, squares = int(weights.sum()), int((weights * weights).sum())
        if total * total >= EFFECTIVE_SHARE * len(weights) * squares:
            return weights


def _play_likelihoods(batch: Batch, cards: Ints) -> Chances:
    legal, allowed = batch.legal(), distinct_legal(batch)
    likelihoods = 1 / count(legal)
    if len(rows := np.flatnonzero(allowed & allowed - 1)):
        choices = play_choices(batch, rows, allowed[rows])
        chances, _ = _chances(choices, legal[rows], cards[rows])
        likelihoods[rows] = PLAYED_AT_RANDOM * likelihoods[rows] + (1 - PLAYED_AT_RANDOM) * chances
    return likelihoods


def _pass_likelihoods(observation: HeartsObservation, batch: Batch, rng: Random) -> Chances:
    """How likely the seat that passed to this one was to choose those cards."""
    state, offset = observation.state, PASS_OFFSET[observation.state.direction]
    giver, left = (observation.seat - offset) % SEATS, np.full(len(batch), bits(state.received or ()), np.int64)
    swapped = (observation.seat + offset) % SEATS == giver
    hand = batch.hands[:, giver]
    hand = hand ^ left ^ (bits(state.passed or ()) if swapped else _guessed_pass(hand, rng))
    likelihoods = np.ones(len(batch))
    for chosen in range(PASSED_CARDS):
        choices = pass_choices(hand, batch.keenness[:, giver], np.full_like(hand, offset), chosen)
        chances, card = _chances(choices, hand, left)
        likelihoods *= PASSED_AT_RANDOM * count(left) / count(hand) + (1 - PASSED_AT_RANDOM) * chances
        hand, left = hand ^ card, left ^ card
    return likelihoods


def _guessed_pass(hand: Ints, rng: Random) -> Ints:
    """A guess at which cards of each hand were passed to it, with high cards the likelier."""
    places = np.arange(len(DECK))
    keys = (draws(rng, len(hand), len(DECK)) + (1 + places % len(RANKS) << BITS - 4)) * len(DECK) + places
    keys = np.sort(keys * (hand[:, None] >> places & 1), axis=1)
    guessed: Ints = (1 << keys[:, -PASSED_CARDS:] % len(DECK)).sum(axis=1)
    return guessed


def _chances(choices: Choices, legal: Ints, seen: Ints) -> tuple[Chances, Ints]:
    """For each decision, the chance that the networks choose one of the cards `seen`, and the likeliest of those.

    A candidate stands for the legal cards from itself up to the next candidate, and they share its chance.
    """
    decision, starts, cards = choices.decisions, choices.starts, choices.cards
    above = np.add.reduceat(cards, starts)[decision] & -2 * cards
    equals = legal[decision] & (above & -above) - cards
    all_odds, matches = odds(gaps(choices) // TEMPERATURE) + 1, equals & seen[decision]
    seen_odds = all_odds * count(matches) // count(equals) + (matches > 0)
    is_best = seen_odds == np.maximum.reduceat(seen_odds, starts)[decision]
    likeliest: Ints = np.maximum.reduceat(matches * is_best, starts)
    return np.add.reduceat(seen_odds, starts) / np.add.reduceat(all_odds, starts), likeliest & -likeliest
