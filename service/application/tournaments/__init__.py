"""What tournaments need beyond their aggregate: names, limits, background steps and the download."""
