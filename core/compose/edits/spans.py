"""What every edit needs: the span that it changes, how that is seen, and its pins."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from core.errors import CraftError
from core.library.library import Library
from core.render.figures import Figure, figures
from core.scene.placement import Pin, Span
from core.scene.scene import Scene, Step


def span_of(scene: Scene, step: Step) -> Span:
    span = scene.span(step)
    if span is None:
        raise CraftError(f"Nothing is shown for {name_of(scene, step.entity)}.")
    return span


def spans_of(scene: Scene, entities: Collection[str]) -> Iterator[tuple[Step, Span]]:
    for placed in scene.placements:
        if placed.entity in entities:
            for number, span in enumerate(placed.spans):
                yield Step(placed.entity, number), span


def name_of(scene: Scene, entity: str) -> str:
    """An entity as a message names it."""
    nouns = {each.id: each.noun for each in scene.singly.entities}
    return f'"{nouns.get(entity, entity)}"'


def seen_during(scene: Scene, library: Library, span: Span, moment: float) -> dict[str, Figure]:
    """Everyone's figure at the moment of a span that is nearest to `moment`."""
    moment = min(max(moment, span.start), span.end)
    return {figure.entity: figure for figure in figures(scene, library, moment)}


def with_pinned(scene: Scene, step: Step, span: Span, *pins: Pin) -> Scene:
    return scene.with_span(step, replace(span, pins=span.pins.union(pins)))


def pin(scene: Scene, step: Step, *pins: Pin) -> Scene:
    """Keeps these aspects as they are now."""
    return with_pinned(scene, step, span_of(scene, step), *pins)


def unpin(scene: Scene, step: Step, *pins: Pin) -> Scene:
    """Lets the composer choose these aspects again; with none given, all of them."""
    span = span_of(scene, step)
    return scene.with_span(step, replace(span, pins=span.pins.difference(pins or Pin)))
