"""Pages as lines of text."""
