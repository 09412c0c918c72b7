"""The bots against each other and against OpenSpiel. `docs/bots.md` has the method and the figures."""
