"""Segments and backgrounds, with their records and search index."""
