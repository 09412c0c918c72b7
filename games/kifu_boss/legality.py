"""Where a seat may send gangsters, and how many."""

from collections.abc import Iterator

from msgspec import Struct

from kifu import IllegalMove
from kifu_boss.cards import CHICAGO, CINCINNATI, city_title
from kifu_boss.language import Send
from kifu_boss.state import Boss, City

_BARS = {
    "banished": "You are banished from Cincinnati for the rest of the game.",
    "chicago_needs_another_city": "You need a gangster in another city before you send any to Chicago.",
}


class Terms(Struct, frozen=True):
    """The code of the rule that shuts a seat out of a city, if one does, and the fewest that it may send there."""

    bar: str | None
    experts: int
    gangsters: int


def terms(game: Boss, seat: int, city: City) -> Terms:
    mine = city.gangsters[seat]
    strongest_rival = max([crew.size for rival, crew in enumerate(city.gangsters) if rival != seat])
    return Terms(_bar(game, seat, city), 0 if mine.experts else 1, max(1, strongest_rival + 1 - mine.size))


def sends(game: Boss, seat: int) -> Iterator[Send]:
    gang = game.gangs[seat]
    for city in game.cities:
        least = terms(game, seat, city)
        if not least.bar:
            for experts in range(least.experts, gang.experts + 1):
                for occasionals in range(max(0, least.gangsters - experts), gang.occasionals + 1):
                    yield Send(city.name, experts, occasionals)


def judge(game: Boss, seat: int, send: Send) -> None:
    gang, place = game.gangs[seat], game.place_of(send.city)
    if place is None:
        raise IllegalMove("city_not_in_play", f"{city_title(send.city)} is not used with {game.seats} seats.")
    if not (send.experts or send.occasionals):
        raise IllegalMove("nobody_sent", "Send at least one gangster, or hold.")
    if send.experts > gang.experts or send.occasionals > gang.occasionals:
        reserve = f"experts {gang.experts}, occasionals {gang.occasionals}"
        raise IllegalMove("not_enough_gangsters", f"That is more than you have in reserve: {reserve}.")
    least = terms(game, seat, game.cities[place])
    if least.bar:
        raise IllegalMove(least.bar, _BARS[least.bar])
    if send.experts < least.experts:
        raise IllegalMove("occasional_needs_expert", f"Occasionals need an expert of yours in {city_title(send.city)}.")
    if send.experts + send.occasionals < least.gangsters:
        needed = f"at least {least.gangsters} gangsters"
        raise IllegalMove("must_outnumber", f"It takes {needed} to outnumber everyone in {city_title(send.city)}.")


def _bar(game: Boss, seat: int, city: City) -> str | None:
    if city.name == CINCINNATI and game.gangs[seat].banished:
        return "banished"
    if city.name == CHICAGO and not any(other.gangsters[seat].size for other in game.cities if other is not city):
        return "chicago_needs_another_city"
    return None
