"""A route parses, calls one application method and serialises."""

from service.api.routes import about, chat, lists, play, players, seating, tokens, views

ENDPOINTS = [
    endpoint
    for module in (players, tokens, seating, views, play, lists, chat, about)
    for endpoint in module.routes.endpoints
]
