"""An index of the two texts that the program follows, and where it differs from them."""
