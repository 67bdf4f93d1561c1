"""Pages as LaTeX."""
