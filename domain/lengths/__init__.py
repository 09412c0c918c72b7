"""How long a game takes people to play, estimated from simulated play. `docs/slow-play.md` states the model."""
