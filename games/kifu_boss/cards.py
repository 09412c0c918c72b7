"""The cities, their cards and the police cards. A city's card is the string `city:face`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from kifu import one_of

FACES = {
    "new_york": ("0", "1", "2", "3"),
    "boston": ("3", "4", "hospital", "prison"),
    "detroit": ("1", "2", "3", "4", "gun"),
    "kansas_city": ("2", "3", "gun"),
    "cincinnati": ("1", "2", "3", "banishment"),
    "memphis": ("1", "2", "3", "hospital"),
    "philadelphia": ("4", "gun", "prison"),
}
CITIES_IN_USE = {seats: tuple(FACES)[:cities] for seats, cities in {2: 3, 3: 5, 4: 7}.items()}
CHICAGO = "chicago"
CINCINNATI = "cincinnati"

CARDS_OF = {city: tuple(f"{city}:{face}" for face in faces) for city, faces in FACES.items()}
CITY = {card: city for city, cards in CARDS_OF.items() for card in cards}
DECK = tuple(CITY)
ORDER = {card: index for index, card in enumerate(DECK)}
FACE = {card: card.partition(":")[2] for card in DECK}
MONEY = {card: int(face) if face.isdigit() else 0 for card, face in FACE.items()}

Card = Annotated[str, one_of(DECK)]
Cards = tuple[Card, ...]
CityName = Annotated[str, one_of([*FACES, CHICAGO])]

Police = Literal["gold", "silver", "both"]
POLICE: tuple[Police, ...] = ("gold", "gold", "silver", "silver", "both")
POLICE_TO_END = 3


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def backs(hand: Cards) -> tuple[CityName, ...]:
    return tuple([CITY[card] for card in hand])


def ends_the_game(police: Sequence[Police]) -> bool:
    return max(police.count("gold"), police.count("silver")) + police.count("both") >= POLICE_TO_END


def city_title(city: str) -> str:
    return city.replace("_", " ").title()


def card_title(card: str) -> str:
    return f"the {city_title(CITY[card])} {FACE[card]}"
