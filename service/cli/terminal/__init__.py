"""File input and terminal output for `kifu verify` and `kifu replay`. Nothing here imports the server."""
