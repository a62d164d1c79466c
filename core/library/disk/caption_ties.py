"""Ties a caption's entities to the subjects that were cut out of its picture or video."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core.library.disk.clips import ClipAppearance
from core.scene.geometry import Box
from core.scene.reading import Mention, Reading, SceneEntity


class CaptionTie(NamedTuple):
    """One subject, and the words of the caption that stand for it."""

    segment: str | None
    noun: str
    span: tuple[int, int] | None = None  # characters; with none, it is looked for by its noun
    boxes: tuple[tuple[float, Box], ...] = ()  # as an appearance has them


def tie(reading: Reading, ties: Iterable[CaptionTie]) -> tuple[Reading, tuple[ClipAppearance, ...]]:
    """The reading with an individual for each subject, and each subject's appearance.

    A subject that the reading lacked is added to it.
    """
    appearances: list[ClipAppearance] = []
    for number, subject in enumerate(ties):
        taken = {appearance.entity for appearance in appearances}
        matches = (entity for entity in reading.entities if _is_meant(entity, subject))
        individual = next(
            (candidate for e in matches for candidate in e.individuals if candidate not in taken),
            None,
        )
        if individual is None:
            individual, span = f"subject {number + 1}", subject.span
            mention = span and Mention(reading.caption[slice(*span)], *span)
            added = SceneEntity(individual, subject.noun.lower() or "thing", mention)
            reading = replace(reading, entities=(*reading.entities, added))
        appearances.append(ClipAppearance(individual, subject.segment, subject.boxes))
    return reading, tuple(appearances)


def _is_meant(entity: SceneEntity, subject: CaptionTie) -> bool:
    if subject.span is None:
        return subject.noun.lower() in (entity.noun, entity.kind)
    start, end = subject.span
    mentions = filter(None, (entity.mention, *entity.echoes))
    return any(mention.start < end and start < mention.end for mention in mentions)
