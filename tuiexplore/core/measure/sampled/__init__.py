"""Tasks that draw samples, and the estimates that they give."""
