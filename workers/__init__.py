"""Work that no request starts: timeouts, bots and notices."""
