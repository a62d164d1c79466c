"""From a scene to frames and files."""
