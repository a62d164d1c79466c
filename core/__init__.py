"""Craft without its window. Only what this module exports is public."""
