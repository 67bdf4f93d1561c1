"""The pages of `check`, `samples` and `entropy`."""
