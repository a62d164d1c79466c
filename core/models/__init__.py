"""The networks of CRAFT, one a file."""
