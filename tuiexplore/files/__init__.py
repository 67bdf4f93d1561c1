"""Presets, saved results and users' tables. They are data: opening one never runs code."""

from tuiexplore.files import sources

__all__ = ["sources"]
