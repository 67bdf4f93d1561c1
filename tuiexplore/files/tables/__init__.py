"""Users' tables, and what each command takes them to mean."""
