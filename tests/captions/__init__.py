"""A module for each lecture, whose STEPS has a check for each step that states a result."""
