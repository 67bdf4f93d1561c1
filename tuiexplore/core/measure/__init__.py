"""From an experiment to its rows: plans, trials and enumeration."""
