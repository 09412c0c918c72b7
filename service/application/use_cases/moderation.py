"""What an operator does to a chat line, a player, a tournament's name or a finished table. Each act is logged."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import Conflict, Forbidden, Malformed
from projections.read_models.listings import Listings
from projections.read_models.tournaments import Tournaments
from projections.sql import Sql
from projections.views.table import ERASED_NAME, Time
from service.application.accounts import restrictions
from service.application.accounts.callers import Bearer
from service.application.accounts.deletions import Deletions
from service.application.accounts.players import Player, Players
from service.application.accounts.restrictions import Restriction, RestrictionKind
from service.application.accounts.tokens import Tokens
from service.application.auditor import Auditor
from service.application.chat import ChatLog
from service.application.disputes import Disputes
from service.application.moderation.actors import Actor, actor_of
from service.application.moderation.log import Act, LoggedAct, ModerationLog
from service.application.tournaments import names as tournament_names


class RestrictedPlayer(Struct, frozen=True):
    """`until` is null if it lasts until an operator lifts it."""

    player: str
    name: str
    kind: RestrictionKind
    reason: str
    at: Time
    until: Time | None


@dataclass(frozen=True)
class ModerationService:
    sql: Sql
    now: Callable[[], int]
    log: ModerationLog
    players: Players
    tokens: Tokens
    deletions: Deletions
    listings: Listings
    auditor: Auditor
    chat: ChatLog
    disputes: Disputes
    tournaments: Tournaments

    def remove_line(self, by: Bearer | Actor, table_id: str, n: int, reason: str) -> None:
        actor = actor_of(by, self.players)
        actor.must_have_no_seat(self.auditor.metadata(table_id))
        line = self.chat.line(table_id, n)
        if not line.removed:
            with self.log.recording(actor, Act("remove_line", reason, line.player, table_id, n)) as db:
                self.chat.remove_in(db, table_id, n)

    def void(self, by: Bearer | Actor, table_id: str, reason: str) -> None:
        actor = actor_of(by, self.players)
        self.disputes.void(self.auditor.metadata(table_id), actor, reason)

    def restrict(
        self, by: Bearer | Actor, id_or_name: str, kind: RestrictionKind, reason: str, until: int | None
    ) -> None:
        """Mutes or suspends a player. A suspended player is withdrawn from every table, so that nobody waits."""
        actor, player = self._parties(by, id_or_name)
        if kind == "suspended":
            self._must_share_no_tournament(actor, player)
        if until is not None and until <= self.now():
            raise Malformed({"until": ["Must be in the future."]})
        act = Act("mute" if kind == "muted" else "suspend", reason, player.id, until=until)
        with self.log.recording(actor, act) as db:
            restrictions.impose(db, Restriction(player.id, kind, reason, self.now(), until))
            if kind == "suspended":
                self.deletions.watch(db, player.id)
        if kind == "suspended":
            self.tokens.bearers.clear()
            self.deletions.finish(player.id)

    def lift(self, by: Bearer | Actor, id_or_name: str, kind: RestrictionKind, reason: str) -> None:
        actor, player = self._parties(by, id_or_name)
        with self.log.recording(actor, Act("unmute" if kind == "muted" else "unsuspend", reason, player.id)) as db:
            if not restrictions.lift(db, player.id, kind):
                raise Conflict("not_restricted", f"{player.name} is not {kind}.")
        self.tokens.bearers.clear()

    def rename(self, by: Bearer | Actor, id_or_name: str, name: str, reason: str) -> None:
        actor, player = self._parties(by, id_or_name)
        with self.players.renaming(player.id, name, by_operator=True) as db:
            self.log.record_in(db, actor, Act("rename", reason, player.id, detail=player.name))

    def rename_tournament(self, by: Bearer | Actor, tournament: str, name: str, reason: str) -> None:
        actor = actor_of(by, self.players)
        with self.sql.reading() as db:
            organiser, before = tournament_names.organiser_and_name(db, tournament)
        self._parties(actor, organiser)
        act = Act("rename_tournament", reason, organiser, detail=before, tournament=tournament)
        with self.log.recording(actor, act) as db:
            tournament_names.change(db, tournament, name)

    def delete(self, by: Actor, id_or_name: str, reason: str) -> None:
        """Deletes an account. Only the console can."""
        _, player = self._parties(by, id_or_name)
        self._must_share_no_tournament(by, player)
        self.log.record(by, Act("delete_player", reason, player.id))
        self.deletions.delete(player.id)

    def restricted(self, by: Bearer | Actor) -> list[RestrictedPlayer]:
        """Lists the mutes and suspensions in force, oldest first."""
        actor_of(by, self.players)
        with self.sql.reading() as db:
            found = restrictions.in_force(db, self.now())
        names = self.players.names({one.player for one in found})
        return [
            RestrictedPlayer(
                one.player,
                names.get(one.player, ERASED_NAME),
                one.kind,
                one.reason,
                stamp(one.created_at),
                stamp(one.expires_at) if one.expires_at else None,
            )
            for one in found
        ]

    def logged(self, by: Bearer | Actor, id_or_name: str | None, before: int | None, limit: int) -> list[LoggedAct]:
        """Lists the acts on one player, or all acts, newest first."""
        actor = actor_of(by, self.players)
        player = None if id_or_name is None else self.players.identified(id_or_name).id
        return self.log.entries(actor, player, before, limit)

    def must_be_impartial(self, actor: Actor, player: Player) -> None:
        """Refuses an operator's act on a player whom they are playing."""
        operator = None if actor.operator == player.id else actor.operator
        if operator and self.listings.shared(operator, player.id, "playing", "seated", "seated"):
            raise Forbidden("forbidden", f"You are playing {player.name}, so another operator must do that.")

    def _parties(self, by: Bearer | Actor, id_or_name: str) -> tuple[Actor, Player]:
        """Returns the operator and the player, unless they are the same or are playing each other."""
        actor = actor_of(by, self.players)
        player = self.players.identified(id_or_name)
        if player.id == actor.operator:
            raise Forbidden("forbidden", "Another operator must deal with your own account.")
        self.must_be_impartial(actor, player)
        return actor, player

    def _must_share_no_tournament(self, actor: Actor, player: Player) -> None:
        """A suspension or a deletion loses the player their games, which moves everyone's standing."""
        if any(actor.operator in tournament.members for tournament in self.tournaments.running_with(player.id)):
            raise Forbidden(
                "forbidden", f"{player.name} is in a tournament of yours, so another operator must do that."
            )
