"""Who and what a story is about, gathered from the words that mention them."""
