"""The rules of Hearts: which actions are legal, and the facts that each produces."""

from collections.abc import Iterator
from itertools import combinations

from kifu import Chance, IllegalMove, Result, competition_ranks, replaced
from kifu_hearts.actions import HeartsAction, Pass, Play
from kifu_hearts.cards import (
    ALL_POINTS,
    DECK,
    ORDER,
    POINTS,
    SUITS,
    TWO_OF_CLUBS,
    Cards,
    in_order,
    is_heart,
    suit,
)
from kifu_hearts.facts import (
    CardPlayed,
    CardsPassed,
    CardsReceived,
    Dealt,
    Direction,
    GameEnded,
    HandBegan,
    HandScored,
    HeartsFact,
    Passed,
    TricksBegan,
    TrickTaken,
)
from kifu_hearts.options import HeartsOptions
from kifu_hearts.state import SEATS, Hearts, Played, evolve

HAND_SIZE = 13
PASSED_CARDS = 3
PASS_OFFSET: dict[Direction, int] = {"left": 1, "across": 2, "right": 3, "none": 0}
DIRECTIONS = tuple(PASS_OFFSET)


def start(seats: int, options: HeartsOptions, chance: Chance) -> list[HeartsFact]:
    return list(_deal(1, chance))


def waiting(game: Hearts) -> tuple[int, ...]:
    match game.phase:
        case "playing":
            return ((game.leader + len(game.trick)) % SEATS,)
        case "passing":
            return tuple(seat for seat in range(SEATS) if not game.passed[seat])
        case "over":
            return ()


def legal(game: Hearts, seat: int) -> Iterator[HeartsAction]:
    if game.phase == "passing":
        return map(Pass, combinations(game.hands[seat], PASSED_CARDS))
    return map(Play, playable(game, seat)[0])


def decide(game: Hearts, seat: int, action: HeartsAction, chance: Chance) -> list[HeartsFact]:
    match game.phase, action:
        case "playing", Play(card=card):
            return list(_play(game, seat, card, chance))
        case "passing", Pass(cards=cards):
            return list(_pass(game, seat, cards))
        case "passing", _:
            raise IllegalMove("wrong_phase", "Pass three cards first.")
        case _:
            raise IllegalMove("wrong_phase", "Passing is over for this hand: play a card.")


def result(game: Hearts) -> Result | None:
    return Result("played_out", competition_ranks(game.scores), game.scores) if game.phase == "over" else None


def playable(game: Hearts, seat: int) -> tuple[Cards, str]:
    """The cards that the seat may play, and the refusal code for its other cards."""
    hand, first_trick = game.hands[seat], not game.tricks
    if not game.trick:
        if first_trick:
            return (TWO_OF_CLUBS,), "must_lead_two_of_clubs"
        leads = hand if game.hearts_broken else tuple(card for card in hand if not is_heart(card))
        return leads or hand, "hearts_not_broken"
    led = suit(game.trick[0].card)
    if following := tuple(card for card in hand if suit(card) == led):
        return following, "must_follow_suit"
    discards = tuple(card for card in hand if not POINTS[card]) if first_trick else hand
    return discards or hand, "no_points_on_first_trick"


def winning(trick: tuple[Played, ...]) -> Played:
    led = suit(trick[0].card)
    return max((play for play in trick if suit(play.card) == led), key=lambda play: ORDER[play.card])


def _deal(hand_number: int, chance: Chance) -> Iterator[HeartsFact]:
    direction = DIRECTIONS[(hand_number - 1) % len(DIRECTIONS)]
    deck = chance.shuffle(f"hand:{hand_number}", DECK)
    yield HandBegan(hand_number, direction)
    for seat in range(SEATS):
        yield Dealt(seat, in_order(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]), to=(seat,))
    if direction == "none":
        yield TricksBegan(deck.index(TWO_OF_CLUBS) // HAND_SIZE)


def _pass(game: Hearts, seat: int, cards: Cards) -> Iterator[HeartsFact]:
    _check_held(game.hands[seat], cards)
    yield Passed(seat)
    yield CardsPassed(seat, cards, to=(seat,))
    passed = replaced(game.passed, seat, cards)
    if all(passed):
        received = [passed[(taker - PASS_OFFSET[game.direction]) % SEATS] for taker in range(SEATS)]
        yield from (CardsReceived(taker, received[taker], to=(taker,)) for taker in range(SEATS))
        hands = [{*game.hands[taker], *received[taker]} - {*passed[taker]} for taker in range(SEATS)]
        yield TricksBegan(next(holder for holder in range(SEATS) if TWO_OF_CLUBS in hands[holder]))


def _play(game: Hearts, seat: int, card: str, chance: Chance) -> Iterator[HeartsFact]:
    _check_held(game.hands[seat], (card,))
    allowed, code = playable(game, seat)
    if card not in allowed:
        raise IllegalMove(code, _refusal_sentence(code, allowed))
    yield CardPlayed(seat, card)
    if len(game.trick) == SEATS - 1:
        trick = (*game.trick, Played(seat, card))
        taken = TrickTaken(winning(trick).seat, sum(POINTS[play.card] for play in trick))
        yield taken
        if len(game.tricks) == HAND_SIZE - 1:
            yield from _score(evolve(game, taken), chance)


def _score(game: Hearts, chance: Chance) -> Iterator[HeartsFact]:
    moon = game.taken.index(ALL_POINTS) if ALL_POINTS in game.taken else None
    scored = HandScored(game.taken if moon is None else tuple(ALL_POINTS - points for points in game.taken), moon)
    yield scored
    if min(evolve(game, scored).scores) <= 0:
        yield GameEnded()
    else:
        yield from _deal(game.hand_number + 1, chance)


def _check_held(hand: Cards, cards: Cards) -> None:
    for card in cards:
        if card not in hand:
            raise IllegalMove("card_not_held", f"You do not hold {card}.")
        if cards.count(card) > 1:
            raise IllegalMove("card_not_held", f"You named {card} twice, and hold it once.")


def _refusal_sentence(code: str, allowed: Cards) -> str:
    cards = ", ".join(allowed)
    return {
        "must_lead_two_of_clubs": "The first trick is led with 2C.",
        "must_follow_suit": f"{SUITS[suit(allowed[0])].capitalize()} were led and you hold {cards}.",
        "no_points_on_first_trick": f"Hearts and QS are barred from the first trick while you hold {cards}.",
        "hearts_not_broken": f"No heart may be led until one has been played. You may lead {cards}.",
    }[code]
