"""A tournament as anyone who may see it does. It holds only what a spectator at its tables could know."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import stamp
from domain.rulings import Verdict
from domain.table.aggregate import Departed, Status
from domain.table.entries import Visibility
from domain.tournament.aggregate import Format, Pairing, Tournament
from domain.tournament.sizes import capacity
from domain.tournament.standings import DAMAGED, Outcome, bye_points, outcome_of, standings
from projections.views.summary import Summary
from projections.views.table import ERASED_NAME, ClockView, RulingView, Time, clock_view

ERASED_TITLE = "Unnamed tournament"


class TournamentSummary(Struct, frozen=True):
    """`rounds` is null until the start, if it is to follow from the number of players.

    `player_count` players have entered, of `capacity` who may. `entered` is whether the caller has, and not withdrawn.
    """

    id: str
    name: str
    status: Status
    game: str
    format: Format
    seats: int
    rounds: int | None
    options: Any
    clock: ClockView
    rated: bool
    visibility: Visibility
    organiser: str
    organiser_name: str
    opened_at: Time
    player_count: int
    capacity: int
    entered: bool


class TournamentSeat(Struct, frozen=True):
    """The player who was paired for a seat. `rank` and `points` follow any ruling, and are null until they count."""

    player: str
    name: str
    seated: bool
    departed: Departed | None
    rank: int | None
    points: int | None


class TournamentTable(Struct, frozen=True):
    """`verdict` is that of the ruling in force. A table that is `damaged` cannot be read, and scores as a bye."""

    id: str
    round: int
    status: Status
    sit_by: Time | None
    verdict: Verdict | None
    damaged: bool
    seats: tuple[TournamentSeat, ...]


class TournamentBye(Struct, frozen=True):
    round: int
    player: str
    name: str
    points: int


class TournamentStanding(Struct, frozen=True):
    """`tie_break`, and then `wins`, decide between equal `points`. `games` counts the player's tables that are over."""

    player: str
    rank: int
    points: int
    tie_break: int
    wins: int
    name: str
    bot: bool
    games: int
    withdrawn: bool


class TournamentView(TournamentSummary, frozen=True):
    """`standings` has every player, best first, also before the start."""

    tables: tuple[TournamentTable, ...]
    byes: tuple[TournamentBye, ...]
    standings: tuple[TournamentStanding, ...]


def outcomes_of(
    state: Tournament, summaries: Mapping[str, Summary], damaged: Collection[str], rulings: Mapping[str, RulingView]
) -> dict[str, Outcome]:
    """Returns how each table counts, for those that are over or damaged."""
    outcomes = {}
    for table, _, _ in state.pairings():
        summary = summaries.get(table)
        if summary and summary.result and table not in damaged:
            outcomes[table] = outcome_of(summary.result, [seat.departed for seat in summary.seats], rulings.get(table))
        elif table in damaged or state.status == "finished":
            # A table that was mended after its tournament finished counts as damaged until its game is over.
            outcomes[table] = DAMAGED
    return outcomes


def tournament_summary(
    state: Tournament, title: str | None, names: Mapping[str, str], caller: str | None
) -> TournamentSummary:
    terms = state.terms
    return TournamentSummary(
        id=state.id,
        name=title or ERASED_TITLE,
        status=state.status,
        game=terms.game,
        format=terms.format,
        seats=terms.seats,
        rounds=state.planned_rounds or terms.rounds,
        options=terms.options,
        clock=clock_view(terms.clock),
        rated=terms.rated,
        visibility=terms.visibility,
        organiser=state.organiser,
        organiser_name=names.get(state.organiser, ERASED_NAME),
        opened_at=stamp(state.opened_at),
        player_count=len(state.entrants),
        capacity=capacity(terms),
        entered=caller in state.active,
    )


def tournament_view(
    state: Tournament,
    head: TournamentSummary,
    summaries: Mapping[str, Summary],
    damaged: Collection[str],
    rulings: Mapping[str, RulingView],
    names: Mapping[str, str],
    programs: Collection[str],
) -> TournamentView:
    """A table that is paired is shown once it is open."""
    outcomes, active = outcomes_of(state, summaries, damaged, rulings), set(state.active)
    name = {player: names.get(player, ERASED_NAME) for player in state.players}
    pairings = [pairing for pairing in state.pairings() if pairing.table in summaries or pairing.table in outcomes]
    played = [player for pairing in pairings if pairing.table in outcomes for player in pairing.players]
    return TournamentView(
        **asdict(head),
        tables=tuple(
            _table(one, summaries.get(one.table), outcomes.get(one.table), rulings.get(one.table), name)
            for one in pairings
        ),
        byes=tuple(
            TournamentBye(number, player, name[player], bye_points(state.terms.seats))
            for number, paired in enumerate(state.rounds, 1)
            for player in paired.byes
        ),
        standings=tuple(
            TournamentStanding(
                **asdict(row),
                name=name[row.player],
                bot=row.player in programs,
                games=played.count(row.player),
                withdrawn=row.player not in active,
            )
            for row in standings(state, outcomes)
        ),
    )


def _table(
    pairing: Pairing,
    summary: Summary | None,
    outcome: Outcome | None,
    ruling: RulingView | None,
    names: Mapping[str, str],
) -> TournamentTable:
    seats = tuple(
        TournamentSeat(
            player,
            names[player],
            seated=summary is not None and summary.seats[seat].kind == "player",
            departed=summary.seats[seat].departed if summary else None,
            rank=outcome.ranks[seat] if outcome and outcome.ranks else None,
            points=outcome.points(seat, len(pairing.players)) if outcome else None,
        )
        for seat, player in enumerate(pairing.players)
    )
    readable = None if outcome == DAMAGED else summary
    return TournamentTable(
        pairing.table,
        pairing.round,
        status=readable.status if readable else "finished",
        sit_by=readable.sit_by if readable else None,
        verdict=ruling.verdict if ruling and readable else None,
        damaged=readable is None,
        seats=seats,
    )
