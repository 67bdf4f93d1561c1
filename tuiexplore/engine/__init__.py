"""Runs tasks on a pool of workers, stores their draws, and reports results as they improve."""
