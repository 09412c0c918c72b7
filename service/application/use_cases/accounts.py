"""Signing up and in, and managing one's own account and tokens."""

from dataclasses import dataclass

from service.application import limits
from service.application.accounts.callers import Bearer, Scope
from service.application.accounts.deletions import Deletions
from service.application.accounts.names import name_key
from service.application.accounts.players import Player, Players
from service.application.accounts.sign_ups import SignUps
from service.application.accounts.tokens import Issued, StoredToken, Tokens
from service.application.limits import Limits


@dataclass(frozen=True)
class AccountService:
    players: Players
    tokens: Tokens
    sign_ups: SignUps
    deletions: Deletions
    limits: Limits

    def sign_up(
        self, name: str, password: str | None, address: str, retry_key: str | None, bot: bool
    ) -> tuple[Player, str]:
        """Creates an account, and returns it with its first token."""
        return self.sign_ups.sign_up(name, password, address, retry_key, bot)

    def sign_in(self, name: str, password: str, label: str, address: str) -> tuple[Player, Issued]:
        """Checks a password, and issues a token of scope `account`."""
        self.limits.spend(limits.PASSWORD_TRIES, address)
        return self._issue(self.players.sign_in(name, password).id, label, "account")

    def get(self, caller: Bearer) -> Player:
        return self.players.get(caller.player)

    def change(
        self,
        caller: Bearer,
        name: str | None,
        password: str | None,
        current_password: str | None,
        bot: bool | None,
        address: str,
    ) -> Player:
        if password is not None:
            self.limits.spend(limits.PASSWORD_TRIES, address)
        if name is not None and name_key(name) != name_key(self.get(caller).name):
            # Limited because nobody else can take the old name for weeks.
            self.limits.spend(limits.NEW_NAMES, caller.player)
        return self.players.change(caller, name, password, current_password, bot)

    def delete(self, caller: Bearer) -> None:
        self.deletions.delete(caller.player)

    def add_token(self, caller: Bearer, label: str, scope: Scope) -> tuple[Player, Issued]:
        self.limits.spend(limits.NEW_TOKENS, caller.player)
        return self._issue(caller.player, label, scope)

    def list_tokens(self, caller: Bearer) -> list[StoredToken]:
        return self.tokens.of(caller.player)

    def revoke_token(self, caller: Bearer, token_id: str) -> None:
        self.tokens.revoke(caller.player, token_id)

    def _issue(self, player: str, label: str, scope: Scope) -> tuple[Player, Issued]:
        issued = self.tokens.issue(player, label, scope)
        return self.players.get(player), issued
