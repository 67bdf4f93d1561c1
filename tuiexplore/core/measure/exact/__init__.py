"""Tasks that sum over every case, or use a closed form."""
