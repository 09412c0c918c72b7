"""How Kifu is reached: HTTP, accounts, the web client, the command line, and the wiring."""
