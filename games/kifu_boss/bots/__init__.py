"""The bots of The Boss."""
