"""What is true: tables, their entries, clocks, chance, the games and the audit."""
