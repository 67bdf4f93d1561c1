"""From the sides of a claim at some points to a verdict."""
