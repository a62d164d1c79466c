"""Edits to how long a scene lasts, and to when its spans begin and end."""

from dataclasses import replace

from core.compose.edits.spans import load_of, span_of, spans_of, with_pinned
from core.scene.pacing import least_seconds
from core.scene.placement import Pin, Span
from core.scene.scene import Scene, Step
from core.scene.validation import check_seconds

_SHORTEST = 0.02  # of the scene: a span must stay wide enough to grab on the timeline


def set_duration(scene: Scene, seconds: float) -> Scene:
    """It is never made shorter than its lines need."""
    check_seconds(seconds)
    return replace(scene, seconds=max(seconds, least_seconds(scene)))


def move_edge(scene: Scene, step: Step, moment: float) -> Scene:
    """Moves the start of a step's span, and with it the end of the span before.

    The step after the last stands for the last span's end. What is attached, and begins or ends at
    the same moment, moves too: a hat does not arrive before its wearer.
    """
    before = scene.previous(step)
    edge = before.end if before else span_of(scene, step).start
    meeting = [it for it, span in spans_of(scene, [step.entity]) if edge in (span.start, span.end)]
    carried = {it.entity for own in meeting for it in load_of(scene, own)}
    touching = {
        it: span
        for it, span in spans_of(scene, {step.entity, *carried})
        if edge in (span.start, span.end)
    }
    earliest = max([0.0, *(it.start + _SHORTEST for it in touching.values() if it.end == edge)])
    latest = min([1.0, *(it.end - _SHORTEST for it in touching.values() if it.start == edge)])
    moment = min(max(moment, min(earliest, edge)), max(latest, edge))
    for it, span in touching.items():
        start, end = (moment, span.end) if span.start == edge else (span.start, moment)
        scene = with_pinned(scene, it, retimed(span, start, end), Pin.TIME)
    return scene


def retimed(span: Span, start: float, end: float) -> Span:
    track = span.track.retimed((span.start, span.end), (start, end))
    return replace(span, track=track, start=start, end=end)
