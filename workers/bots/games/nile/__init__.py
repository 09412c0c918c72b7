"""The bots of Nile."""
