"""A route parses, calls one application method and serialises."""

from service.api.routes import (
    about,
    audits,
    chat,
    disputes,
    lists,
    play,
    players,
    ratings,
    seating,
    tokens,
    views,
    webhooks,
)

ENDPOINTS = [
    endpoint
    for module in (players, tokens, seating, views, play, lists, webhooks, chat, audits, disputes, ratings, about)
    for endpoint in module.routes.endpoints
]
