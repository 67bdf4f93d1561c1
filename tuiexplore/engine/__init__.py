"""Blocks of work on an executor, and the stream of improving results that they give."""
