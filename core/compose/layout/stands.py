"""Where everyone stands still in a scene, and for how long, as far as that is known yet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from core.compose.layout.footing import is_borne
from core.library.library import Library
from core.library.place_casting import parts_in
from core.library.segment import Record
from core.render.forms.writing import annotation_of
from core.scene.geometry import Box, Point
from core.scene.placement import Key
from core.scene.scene import Scene, Step
from core.story.actions import pose_words
from core.story.plan import Cue
from core.story.world import ABSENT_FORMS

SizeOf = Callable[[Scene, Step], Point]
"""The width and height in metres of what is likely to show a step that has no pick yet."""

REACH = 0.25  # metres between the boxes of two who can touch
_LYING = pose_words("lie", "sleep", "fall")
_WITHIN = ("door", "window")  # anchors at which nothing sticks out
_UPRIGHT = 1.5  # height over width, past which a body takes more ground when it lies down


@dataclass(frozen=True)
class Stand:
    """An individual at rest on the ground or on a thing, between two moments."""

    entity: str
    key: Key
    size: Point  # its width and height, in metres
    start: float
    end: float
    lies: bool = False

    @property
    def box(self) -> Box:
        key = self.key
        half_width, height = self.size.x * key.scale / 2, self.size.y * key.scale
        return Box(key.x - half_width, key.y - height, key.x + half_width, key.y)


@dataclass(frozen=True)
class Stands:
    """A scene's stands. Whoever is not yet placed for a time stays where they were last."""

    scene: Scene
    library: Library
    size_of: SizeOf

    def of(self, step: Step, key: Key) -> Stand:
        """The stand that a step would begin at a key. It lasts until the next journey."""
        scene, timed = self.scene, self.scene.cue(step)
        later = (scene.cue(each) for each in self._steps[step.entity][step.span + 1 :])
        run = [timed, *takewhile(lambda each: not each.cue.journey, later)]
        sizes = (posed(self._size(step.entity), each.cue) for each in run)
        start = timed.end if timed.cue.journey else timed.start
        lies = any(_lies(each.cue) for each in run)
        return Stand(step.entity, key, max(sizes), start, run[-1].end, lies)

    def during(self, own: Stand) -> list[Stand]:
        """The others' stands that overlap `own` in time, once for each place and posture."""
        left_out = {own.entity, *self.scene.dependants(own.entity, own.start)}
        left_out.update(parts_in(self.scene, self.library))
        found = {
            (stand.entity, stand.box): stand
            for entity in self._steps
            if entity not in left_out
            for stand in self._all_of(entity)
            if stand.start <= own.end and own.start <= stand.end
        }
        return list(found.values())

    @cached_property
    def _steps(self) -> dict[str, list[Step]]:
        steps: dict[str, list[Step]] = {}
        for step in self.scene.steps:
            steps.setdefault(step.entity, []).append(step)
        return steps

    def _all_of(self, entity: str) -> Iterator[Stand]:
        scene, body = self.scene, body_of(self.scene, self.library, entity)
        start = scene.start(Step(entity)) if scene.is_open(Step(entity)) else None
        if (body is None and start is None) or (body and annotation_of(body)):
            return
        size, track = self._size(entity), start.track if start else None
        for step in self._steps[entity]:
            timed, span = scene.cue(step), scene.span(step)
            cue = timed.cue
            track = span.track if span else None if cue.journey else track
            has_left = cue.journey is not None and cue.journey.way == "exit"
            held = track.attachment if track else None
            is_carried = held and (scene.is_being(held.support) or held.to in _WITHIN)
            is_up = is_carried or (cue.journey and is_borne(cue.spot, scene))
            if track and not (is_up or has_left or cue.was & cue.forms & ABSENT_FORMS):
                since = timed.end if cue.journey else timed.start
                yield Stand(entity, track.keys[-1], posed(size, cue), since, timed.end, _lies(cue))

    def _size(self, entity: str) -> Point:
        body = body_of(self.scene, self.library, entity)
        return Point(body.width, body.height) if body else self.size_of(self.scene, Step(entity))


def body_of(scene: Scene, library: Library, entity: str) -> Record | None:
    """What shows an individual when it does nothing, if anything shows it yet."""
    span = scene.span(Step(entity))
    return library.subjects[library.record(span.pick).subject][0] if span else None


def posed(size: Point, cue: Cue) -> Point:
    """A standing body's width and height, as they are in a cue's posture."""
    return Point(size.y, size.x) if _lies(cue) and size.y > _UPRIGHT * size.x else size


def _lies(cue: Cue) -> bool:
    return any(not _LYING.isdisjoint(pose.words) for pose in cue.poses)
