"""The bots of Hearts."""
