"""Arrays, seeds, special functions and intervals."""
