"""Presets and saved results. They are data: opening one never runs code."""
