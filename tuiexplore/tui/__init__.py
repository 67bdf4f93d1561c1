"""The explorer: screens and widgets, one to a file."""
