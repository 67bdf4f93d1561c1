"""The mathematics: no terminal, files or processes."""
