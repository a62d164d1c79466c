"""From a script to a film, and edits to a film as a whole."""
