"""Functions on the cube {±1}ⁿ."""
