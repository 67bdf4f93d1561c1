"""Numbers, their coordinates, and the rows that they make."""
