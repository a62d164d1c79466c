"""The cartoon world that ships with Craft, and the director that stages clips in it."""
