"""The stories that Craft comes with."""

from core.paths import RESOURCES


def stories() -> dict[str, str]:
    """The text of each, by the title that is its first line."""
    texts = (path.read_text("utf-8") for path in sorted((RESOURCES / "stories").glob("*.txt")))
    return {text.partition("\n")[0]: text for text in texts}
