"""Distributions. A new file here registers itself."""
