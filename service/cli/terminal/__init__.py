"""What `kifu verify` and `kifu replay` read and print. Nothing here loads a server."""
