"""Caps and theorems, a file for each kind of assumption."""
