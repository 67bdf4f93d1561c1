"""Truth tables, their transforms and their spectra."""
