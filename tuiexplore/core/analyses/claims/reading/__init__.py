"""From the text of a claim to the value of each side at a point."""
