"""Stored answers that follow the log, and can be thrown away and rebuilt."""
