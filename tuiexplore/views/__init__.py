"""From a result to descriptions of charts and tables, and from those to text."""
