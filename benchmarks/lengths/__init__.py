"""Simulates how many days each game takes people who look a few times a day. `docs/slow-play.md` gives the model."""
