"""What `list`, `explain` and the glossary say."""
