"""Brackets on information, where enumeration cannot go. docs/proofs.md has the method."""
