"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and the total. It may raise, to cancel."""


def silent(task: str, done: int, total: int) -> None:
    """The progress of a caller who is not watching."""
