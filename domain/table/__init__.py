"""The Table aggregate, and the rules for seating, play, clocks and outcome that every game shares."""
