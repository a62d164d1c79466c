"""The one error that is meant for the user's eyes."""


class CraftError(Exception):
    """Something the user can put right. The message is one plain sentence that names the cause."""
