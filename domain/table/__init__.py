"""The Table aggregate, and the rules for seating, play, plans, clocks and outcome that every game shares."""
