"""From pages to a terminal, LaTeX and figures."""
