"""Points arranged as curves, and the series that a chart draws."""
