"""The Tournament aggregate: its events, commands, pairings and standings. `docs/tournaments.md` states the rules."""
