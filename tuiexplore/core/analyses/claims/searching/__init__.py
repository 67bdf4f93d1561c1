"""Which points to try: the scope of a check, and the search within it."""
