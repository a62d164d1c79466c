"""The controllers that take a film's words to its scenes, and correct how they are read."""
