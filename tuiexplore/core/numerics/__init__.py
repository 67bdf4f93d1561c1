"""Array helpers, seeded generators, counting and special functions."""
