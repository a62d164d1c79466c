"""The controllers of what the stage shows, and of what is done on it."""
