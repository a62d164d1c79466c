"""A script, cut into scenes."""

from dataclasses import dataclass

from core.scene.scene import TitleCard, Transition


@dataclass(frozen=True)
class Entry:
    """What a script says of one scene."""

    caption: str
    transition: Transition | None = None  # None if the script does not say


@dataclass(frozen=True)
class Script:
    entries: tuple[Entry, ...]
    title: TitleCard | None = None
    warnings: tuple[str, ...] = ()
