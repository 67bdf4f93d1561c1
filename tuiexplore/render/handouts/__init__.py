"""A lecture on paper: each step's caption, chart, numbers and command."""
