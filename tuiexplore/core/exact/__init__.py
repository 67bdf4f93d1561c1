"""Exact values: enumeration, supersamples and Gaussian quadrature."""
