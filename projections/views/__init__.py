"""Pure: a table as a seat, a spectator or `all` sees it; feeds; records."""
