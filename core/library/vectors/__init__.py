"""Search among the embeddings of segments."""
