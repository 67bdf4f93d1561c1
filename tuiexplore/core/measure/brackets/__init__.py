"""Brackets on information, for problems too large to enumerate. See docs/methods/information.md."""
