"""What is concluded from rows, or found out about a class, a target or a table."""
