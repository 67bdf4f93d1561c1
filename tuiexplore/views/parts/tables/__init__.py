"""The tables under a chart."""
