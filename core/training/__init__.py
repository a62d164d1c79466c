"""Examples, loops and measures for the networks."""
