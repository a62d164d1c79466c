"""The user's own items: how they enter a library on disk, lie in it and leave it."""
