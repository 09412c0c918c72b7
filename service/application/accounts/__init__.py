"""Players: their names, passwords and tokens. None of it is in the log, so all of it can be erased."""
