"""How a movement starts and stops."""


def ease(share: float) -> float:
    """From 0 to 1, gently at both ends. Past 1 it has arrived."""
    share = min(share, 1.0)
    return share * share * (3 - 2 * share)
