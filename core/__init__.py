"""Craft without its window. Everything here is internal: programs use the `craft` command."""
