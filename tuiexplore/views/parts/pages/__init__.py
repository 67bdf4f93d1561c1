"""Whole pages that more than one view shows."""
