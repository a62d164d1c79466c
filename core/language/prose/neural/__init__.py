"""The story network: what it is given, what it is asked, and what it answers."""
