"""What a step is called and which colour marks it, alike in every view."""

from PySide6.QtGui import QColor

from core.compose.corrections import DETERMINERS
from core.scene.reading import Entity, Reading
from core.scene.scene import Step
from widgets.theme import entity_colour, theme

BACKGROUND = Step("")
"""Choosing the background is the editor's first step. No entity has this id."""


def step_name(reading: Reading, step: Step) -> str:
    """The caption's own words where they name one thing: "a couch", but "girl 2"."""
    if step == BACKGROUND:
        return _mid_sentence(reading.setting.text) if reading.setting else "Background"
    entity = reading.entity(step.entity)
    if entity.count > 1:
        return f"{entity.noun} {entity.individuals.index(step.entity) + 1}"
    return entity_name(entity)


def entity_name(entity: Entity) -> str:
    return _mid_sentence(entity.mention.text) if entity.mention else entity.noun


def step_colour(reading: Reading, step: Step) -> QColor:
    if step == BACKGROUND:
        return QColor(theme().setting)
    return entity_colour(reading.entities.index(reading.entity(step.entity)))


def _mid_sentence(words: str) -> str:
    first, space, rest = words.partition(" ")
    return first.lower() + space + rest if first.lower() in DETERMINERS else words
