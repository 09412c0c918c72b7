"""Everything that is derived from the log for reading: views and read models."""
