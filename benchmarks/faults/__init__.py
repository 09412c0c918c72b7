"""The fault run: games played on two API nodes and two workers while everything under them fails."""
