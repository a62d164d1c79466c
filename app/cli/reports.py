"""Readings and scenes as JSON. Scripts rely on it, so fields may be added but never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from core.compose.proposal import Candidate
from core.library.library import Library
from core.render.figures import Figure, figures
from core.render.fuse import moments
from core.scene.geometry import Box
from core.scene.placement import Pick, Placement
from core.scene.reading import Entity, Mention, Reading
from core.scene.scene import Film, Scene

Report = dict[str, Any]

_OUTSIDE_THE_FRAME = (-2.0, -2.0, -1.0, -1.0)
_DIGITS = 5  # finer than a pixel of the largest frame


def reading_report(reading: Reading) -> Report:
    return {
        "caption": reading.caption,
        "setting": reading.setting and _mention(reading.setting),
        "entities": [_entity(entity) for entity in reading.entities],
        "beats": [asdict(beat) for beat in reading.beats],
        "warnings": [notice.message for notice in reading.notices],
    }


def scene_report(
    scene: Scene, film: Film, library: Library, candidates: Mapping[str, Sequence[Candidate]]
) -> Report:
    """`candidates` holds, for each individual, those of its step as it was taken."""
    frames = [
        {figure.entity: figure for figure in figures(scene, library, moment)}
        for moment in moments(scene, film.fps)
    ]
    report = reading_report(scene.singly)
    ranks = _ranks(scene)
    for entity in report["entities"]:
        individual = entity["id"]
        entity["segment"] = _segment(scene.placement(individual), library)
        entity["boxes"] = [_box(seen.get(individual), scene.camera.view) for seen in frames]
        entity["z"] = ranks.get(individual, 0)
        entity["candidates"] = [_candidate(each) for each in candidates.get(individual, ())]
    background = scene.backdrop and library.background(scene.backdrop.background)
    return report | {
        "size": film.size,
        "fps": film.fps,
        "frames": len(frames),
        "background": background and {"id": background.id, "words": background.words},
        "warnings": [notice.message for notice in scene.notices],
    }


def _mention(mention: Mention) -> Report:
    return {"text": mention.text, "span": [mention.start, mention.end]}


def _entity(entity: Entity) -> Report:
    return {
        "id": entity.id,
        **(_mention(entity.mention) if entity.mention else {"text": entity.noun, "span": None}),
        "noun": entity.noun,
        "count": entity.count,
        "adjectives": entity.adjectives,
        "verbs": entity.verbs,
    }


def _segment(placed: Placement | None, library: Library) -> Report | None:
    if placed is None or not placed.spans:
        return None
    pick = (placed.span_at(0.5) or placed.spans[0]).pick
    words = (word for span in placed.spans for word in library.words(span.pick))
    return _pick(pick) | {
        "character": library.character(pick),
        "facing": library.facing(pick),
        "words": list(dict.fromkeys(words)),
    }


def _pick(pick: Pick) -> Report:
    variant = {aspect: value for aspect, value in asdict(pick.variant).items() if value}
    return {"id": pick.segment, "variant": variant, "mirrored": pick.mirrored}


def _candidate(candidate: Candidate) -> Report:
    score = candidate.score
    parts = {"score": score.total, "fit_score": score.fit, "words_score": score.words}
    return _pick(candidate.pick) | {name: _rounded(part) for name, part in parts.items()}


def _box(figure: Figure | None, view: Box) -> Sequence[float]:
    if figure is None:
        return _OUTSIDE_THE_FRAME
    top_left, _, bottom_right, _ = figure.box.corners
    return [_rounded(edge) for edge in (*view.fraction(top_left), *view.fraction(bottom_right))]


def _ranks(scene: Scene) -> dict[str, int]:
    """From 1 for the farthest, in the order in which the middle frame is drawn."""
    depths = {
        placed.entity: (placed.span_at(0.5) or placed.spans[0]).depth
        for placed in scene.placements
        if placed.spans
    }
    return {entity: rank for rank, entity in enumerate(sorted(depths, key=depths.__getitem__), 1)}


def _rounded(number: float) -> float:
    return round(float(number), _DIGITS)
