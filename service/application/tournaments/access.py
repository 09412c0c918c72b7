"""Who may see a tournament."""

from domain.refusals import NotFound
from domain.tournament.aggregate import Tournament
from service.application.accounts.callers import Caller
from service.application.accounts.players import Players


def visible(state: Tournament | None, caller: Caller, players: Players) -> Tournament:
    """A private tournament is visible to its organiser and players and, once it is finished, to operators."""
    if state and (
        state.terms.visibility != "private"
        or caller.player in state.members
        or (state.status == "finished" and players.is_operator(caller))
    ):
        return state
    raise NotFound("tournament")
