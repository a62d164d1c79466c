"""How far through its loop a span's segment is: by the clock, a gesture, or the ground covered."""

from itertools import pairwise
from math import dist, floor

from core.library.segment import Record
from core.scene.easing import ease
from core.scene.placement import Key, Span

_ADRIFT = frozenset({"fly", "swim"})  # gaits with no ground to keep time with
_ADRIFT_TEMPO = (0.5, 2.0)  # wings beat and fins wave, however slowly or fast they travel
_HALTING_SECONDS = 0.25
_CALM_POSES_A_SECOND = 12


def loop_time(record: Record, span: Span, moment: float, scene_seconds: float) -> float:
    """Seconds into the loop, as one of its poses.

    A gesture plays it once, and holds its first and last pose before and after. Feet and wheels
    keep time with the ground, so they never slide. Anything else goes by the clock. Calm loops all
    change pose at the same instants, so that in every other frame there is nothing to draw again.
    """
    if not record.seconds:
        return 0.0
    seconds = (moment - span.start) * scene_seconds
    length = record.seconds
    if span.gesture:
        length = record.cycle or record.seconds
        seconds = length * _share_done(moment, *span.gesture)
    elif treads(record, span):
        seconds = _metres_ahead(record, span, moment) / record.pace
    elif record.pace and _travels(span):
        seconds *= _tempo(record, span, scene_seconds)
    elif record.is_calm:
        first, now = (
            floor(at * scene_seconds * _CALM_POSES_A_SECOND) for at in (span.start, moment)
        )
        seconds = (now - first) / _CALM_POSES_A_SECOND
    if span.gesture or record.once:
        seconds = min(seconds, length - 1 / record.poses_per_second)
    rate = record.poses_per_second
    return round(seconds % record.seconds * rate) / rate % record.seconds


def treads(record: Record, span: Span) -> bool:
    """Whether the segment goes on feet or wheels, and the span takes it somewhere."""
    if not (record.pace and _travels(span)):
        return False
    return _ADRIFT.isdisjoint(synonyms[0] for synonyms in record.verbs)


def stillness(span: Span, moment: float, scene_seconds: float) -> float:
    """How far a traveller has come to a stand: 0 on the move, and 1 well into a wait."""
    waits = (
        max(before.moment - moment, moment - after.moment, 0.0)
        for before, after in pairwise(span.track.keys)
        if before.foot != after.foot
    )
    return ease(min(waits) * scene_seconds / _HALTING_SECONDS)


def _share_done(moment: float, start: float, end: float) -> float:
    if moment >= end:
        return 1.0
    return (moment - start) / (end - start) if moment > start else 0.0


def _travels(span: Span) -> bool:
    keys = span.track.keys
    return not span.track.attachment and any(key.foot != keys[0].foot for key in keys)


def _metres_ahead(record: Record, span: Span, moment: float) -> float:
    """The ground covered so far. Steps taken backward count against it."""
    passed = [key for key in span.track.keys if key.moment < moment]
    forward = (-1 if record.facing == "left" else 1) * (-1 if span.pick.mirrored else 1)
    metres = 0.0
    for before, after in pairwise([*passed, span.track.at(moment)]):
        is_backward = record.facing and (before.x - after.x) * forward > abs(after.y - before.y)
        metres += _metres(before, after) * (-1 if is_backward else 1)
    return metres


def _tempo(record: Record, span: Span, scene_seconds: float) -> float:
    keys = span.track.keys
    metres = sum(_metres(before, after) for before, after in pairwise(keys))
    natural = record.pace * (keys[-1].moment - keys[0].moment) * scene_seconds
    return min(max(metres / natural, _ADRIFT_TEMPO[0]), _ADRIFT_TEMPO[1])


def _metres(before: Key, after: Key) -> float:
    return dist(before.foot, after.foot) / ((before.scale + after.scale) / 2)
