"""Brackets on information, where enumeration cannot go. docs/information.md has the method."""
