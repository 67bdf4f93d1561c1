"""Presets, saved results and users' tables. They are data: opening one never runs code."""

from tuiexplore.files import spec_paths

__all__ = ["spec_paths"]
