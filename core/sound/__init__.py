"""Voices, recordings and music, and the one track into which they are mixed."""
