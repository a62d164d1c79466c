"""From a caption to its reading."""
