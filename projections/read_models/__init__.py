"""SQL tables that are derived from the log, and can be dropped and rebuilt."""
