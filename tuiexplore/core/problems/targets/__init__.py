"""Targets. A new file here registers itself."""
