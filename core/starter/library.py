"""The starter world as one more library."""

from functools import cache

from core.library.library import Library
from core.starter import backgrounds, people, props


@cache
def starter_library() -> Library:
    return Library([*people.segments(), *props.segments()], backgrounds.backgrounds())
