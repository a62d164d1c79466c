"""Lines in time: each gets what it needs, and the turn in which it is said stretches to hold it."""

from dataclasses import replace
from itertools import pairwise
from unicodedata import east_asian_width

import numpy as np

from core.limits import MAX_SECONDS, MIN_SECONDS
from core.scene.cues import SECONDS_A_TURN, edges_of, turns_in
from core.scene.placement import Span
from core.scene.scene import Scene
from core.scene.speech import Line, Speech

LETTERS_A_SECOND = 11.0  # about 120 words a minute, which a child of eight can read
SHORTEST_LINE = 1.5  # seconds
PAUSE = 0.3  # seconds before each line, and after the last of a turn
_GLANCE = 0.4  # seconds in which the eye finds the words
_LETTERS_AN_IDEOGRAPH = 3


def seconds_for(line: Line) -> float:
    """Long enough both to read it and to hear it."""
    letters = sum(_LETTERS_AN_IDEOGRAPH if east_asian_width(it) == "W" else 1 for it in line.text)
    heard = line.sound.seconds if line.sound else 0.0
    return max(SHORTEST_LINE, _GLANCE + letters / LETTERS_A_SECOND, heard)


def least_seconds(scene: Scene) -> float:
    """The shortest that a scene can be made without hurrying a line."""
    needs = (seconds_for(it) / (it.end - it.start) for it in scene.lines if it.end > it.start)
    return min(max(needs, default=MIN_SECONDS), MAX_SECONDS)


def paced(scene: Scene, speech: Speech) -> Scene:
    """With its lines timed. A scene that the user has lengthened stays longer in proportion."""
    count = turns_in(scene.reading)
    lines = [replace(line, turn=min(line.turn, count - 1)) for line in scene.lines]
    by_turn = [[line for line in lines if line.turn == turn] for turn in range(count)]
    lengths = tuple(max(SECONDS_A_TURN, sum(_slots(own, speech)) + PAUSE) for own in by_turn)
    pause = PAUSE / sum(lengths)
    timed = [
        line
        for own, (start, end) in zip(by_turn, pairwise(edges_of(lengths)), strict=True)
        for line in _timed(own, _slots(own, speech), start, end, pause)
    ]
    result = replace(with_turn_seconds(scene, lengths), lines=tuple(timed))
    if least_seconds(result) > result.seconds + 1e-6:
        result = replace(result, seconds=least_seconds(result))
    return scene if result == scene else result


def with_turn_seconds(scene: Scene, lengths: tuple[float, ...]) -> Scene:
    """With turns of other natural lengths, and all that is placed kept in step with them."""
    if lengths == scene.turn_seconds:
        return scene
    seconds = scene.seconds * (sum(lengths) / sum(scene.turn_seconds))
    pacing = () if set(lengths) == {SECONDS_A_TURN} else lengths
    result = replace(scene, pacing=pacing, seconds=min(max(seconds, MIN_SECONDS), MAX_SECONDS))
    # Spans are matched to their cues by equality, so the cues' own times must map exactly.
    exact = dict(zip(edges_of(scene.turn_seconds), edges_of(lengths), strict=True))
    for step, cue in scene.cues.items():
        exact |= {cue.start: result.cues[step].start, cue.end: result.cues[step].end}
    old, new = zip(*sorted(exact.items()), strict=True)

    def warped(moment: float) -> float:
        return exact.get(moment, float(np.interp(moment, old, new)))

    def in_step(span: Span) -> Span:
        keys = tuple(replace(key, moment=warped(key.moment)) for key in span.track.keys)
        track = replace(span.track, keys=keys)
        return replace(span, track=track, start=warped(span.start), end=warped(span.end))

    placements = (replace(it, spans=tuple(map(in_step, it.spans))) for it in scene.placements)
    return replace(result, placements=tuple(placements))


def _slots(lines: list[Line], speech: Speech) -> list[float]:
    return [PAUSE + seconds_for(line) if speech.includes(line) else 0.0 for line in lines]


def _timed(
    lines: list[Line], slots: list[float], start: float, end: float, pause: float
) -> list[Line]:
    """One turn's lines, sharing the time between two moments as their slots do."""
    timed, now = [], start
    for line, slot in zip(lines, slots, strict=True):
        begins = now
        if slot:  # a line that is left out takes no time
            begins = now + pause
            now += slot / sum(slots) * (end - start - pause)
        timed.append(replace(line, start=begins, end=now))
    return timed
