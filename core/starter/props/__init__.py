"""Everything in the starter world that is not a character: Fluent Emoji and Craft's own things."""

import json
from functools import cache

from core.library.segment import Segment
from core.paths import RESOURCES
from core.starter.props.art import PLACEHOLDERS, Art
from core.starter.props.labels import from_row, read_rows, read_toml
from core.starter.props.still import Still

EMOJI_TABLE = RESOURCES / "emoji" / "props.csv"
EMOJI_ART = RESOURCES / "emoji" / "art.json"
THINGS_TABLE = RESOURCES / "things" / "things.toml"


def segments() -> list[Segment]:
    """Every prop. Nothing is drawn until it is asked for."""
    return list(_stills().values())


def habitats() -> dict[str, str]:
    """Where each subject belongs. This is for the director: composing must not know it."""
    return {subject: still.label.habitat for subject, still in _stills().items()}


@cache
def _stills() -> dict[str, Still]:
    """By subject. Craft's own drawing of a subject takes the place of its emoji."""
    return {still.record.subject: still for still in (*_emoji(), *_things())}


def _emoji() -> list[Still]:
    art = json.loads(EMOJI_ART.read_bytes())
    labels = map(from_row, read_rows(EMOJI_TABLE))
    return [Still(label, Art(**art[label.subject])) for label in labels]


def _things() -> list[Still]:
    stills = []
    for label in read_toml(THINGS_TABLE) if THINGS_TABLE.exists() else ():
        svg = THINGS_TABLE.with_name(f"{label.subject}.svg").read_text("utf-8")
        stills.append(Still(label, Art(svg, PLACEHOLDERS)))
    return stills
