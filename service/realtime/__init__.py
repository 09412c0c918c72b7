"""Telling waiting requests of changes."""
