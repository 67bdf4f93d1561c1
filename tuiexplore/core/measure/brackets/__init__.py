"""Brackets on information, where enumeration cannot go. See docs/methods/information.md."""
