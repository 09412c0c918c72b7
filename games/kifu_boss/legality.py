"""Lists and checks where a seat may send gangsters, and how many."""

from collections.abc import Iterator

from msgspec import Struct

from kifu import IllegalMove
from kifu_boss.actions import Send
from kifu_boss.cards import CHICAGO, CINCINNATI, city_title
from kifu_boss.state import Boss, City

_BARRED_SENTENCES = {
    "banished": "You are banished from Cincinnati for the rest of the game.",
    "chicago_needs_another_city": "You need a gangster in another city before you send any to Chicago.",
}


class Requirements(Struct, frozen=True):
    """The fewest experts, and gangsters in all, that a seat may send to a city.

    `barred_by` is the refusal code if the seat may not send there at all.
    """

    barred_by: str | None
    experts: int
    gangsters: int


def requirements(game: Boss, seat: int, city: City) -> Requirements:
    mine = city.gangsters[seat]
    strongest_rival = max([crew.size for rival, crew in enumerate(city.gangsters) if rival != seat])
    return Requirements(_barred_by(game, seat, city), 0 if mine.experts else 1, max(1, strongest_rival + 1 - mine.size))


def sends(game: Boss, seat: int) -> Iterator[Send]:
    gang = game.gangs[seat]
    for city in game.cities:
        required = requirements(game, seat, city)
        if not required.barred_by:
            for experts in range(required.experts, gang.experts + 1):
                for occasionals in range(max(0, required.gangsters - experts), gang.occasionals + 1):
                    yield Send(city.name, experts, occasionals)


def check_send(game: Boss, seat: int, send: Send) -> None:
    """Raise `IllegalMove` unless the seat may make this send."""
    gang, index = game.gangs[seat], game.index_of(send.city)
    if index is None:
        raise IllegalMove("city_not_in_play", f"{city_title(send.city)} is not used with {game.seats} seats.")
    if not (send.experts or send.occasionals):
        raise IllegalMove("nobody_sent", "Send at least one gangster, or hold.")
    if send.experts > gang.experts or send.occasionals > gang.occasionals:
        reserve = f"experts {gang.experts}, occasionals {gang.occasionals}"
        raise IllegalMove("not_enough_gangsters", f"That is more than you have in reserve: {reserve}.")
    required = requirements(game, seat, game.cities[index])
    if required.barred_by:
        raise IllegalMove(required.barred_by, _BARRED_SENTENCES[required.barred_by])
    if send.experts < required.experts:
        raise IllegalMove("occasional_needs_expert", f"Occasionals need an expert of yours in {city_title(send.city)}.")
    if send.experts + send.occasionals < required.gangsters:
        needed = f"at least {required.gangsters} gangsters"
        raise IllegalMove("must_outnumber", f"It takes {needed} to outnumber everyone in {city_title(send.city)}.")


def _barred_by(game: Boss, seat: int, city: City) -> str | None:
    if city.name == CINCINNATI and game.gangs[seat].banished:
        return "banished"
    if city.name == CHICAGO and not any(other.gangsters[seat].size for other in game.cities if other is not city):
        return "chicago_needs_another_city"
    return None
