"""Sets up the camera: lines the groups up, picks a scale at which all fit, and fixes the tracks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from core.library.anchors import BROUGHT_TO, find_anchor, kind_of
from core.library.library import Library
from core.scene.camera import GROUND_LINE
from core.scene.geometry import Box, Point
from core.scene.placement import Attachment, Key, Pick, Span, Track, Variant
from core.starter.director.actor import Actor
from core.starter.director.group import Group

_CLOSEST = 0.37  # stage units a metre: a man then fills two thirds of a wide frame's height
_CLOSEST_WITH_SKY = 0.29
_FILL = 0.88  # of the frame's width
_BETWEEN_GROUPS = 0.55  # metres
_HEADROOM = 0.06
_RISE = 0.17  # how far up the picture a metre of depth goes, in metres
_PERSPECTIVE = 0.06  # how much larger a metre nearer looks


@dataclass(frozen=True)
class Framing:
    view: Box
    scale: float
    floor: float  # the stage y of row 0

    @classmethod
    def of(cls, groups: Sequence[Group], view: Box, chance: Random) -> "Framing":
        """Frame these groups, moving each sideways to its place."""
        actors = [actor for group in groups for actor in group.actors]
        closest = _CLOSEST_WITH_SKY if any(actor.aloft for actor in actors) else _CLOSEST
        tallest = max(map(_top, actors))
        layers = [[it for it in groups if _is_sky(it) is is_sky] for is_sky in (False, True)]
        widest = max(_width(layer) for layer in layers if layer)
        scale = min(closest, _FILL * view.width / widest)
        while _floor(view, scale) - tallest * scale < view.top + _HEADROOM:
            scale *= 0.98
        scale *= chance.uniform(0.97, 1.0)
        for layer in filter(None, layers):
            _line_up(layer, _FILL * view.width / scale, chance)
        return cls(view, scale, _floor(view, scale) + chance.uniform(-0.01, 0.01))

    def spans(
        self, actors: Sequence[Actor], ids: Mapping[Actor, str], library: Library
    ) -> dict[Actor, Span]:
        spans: dict[Actor, Span] = {}

        def place(actor: Actor, depth: float, step: float) -> None:
            facing = self._facing(actor)
            mirrored = actor.record.facing == ("left" if facing > 0 else "right")
            pick = Pick(actor.record.id, mirrored=mirrored)
            if actor.support:
                track = _carried(actor, pick, spans[actor.support], ids[actor.support], library)
            else:
                track = self._track(actor)
            spans[actor] = Span(pick, track, depth)
            for order, load in enumerate(actor.load, start=1):
                place(load, depth + order * step, step / 8)

        for actor in actors:
            if actor.root is actor:
                # In one row, the smaller stands in front.
                place(actor, -10 * actor.aloft + actor.row - 0.02 * actor.height, 1e-4)
        return spans

    def _facing(self, actor: Actor) -> int:
        support = actor.support
        if support and (support.root.path or not actor.anchor.startswith(("seat", "top"))):
            return self._facing(support)
        sitters = [it for it in actor.load if it.anchor.startswith("seat")]
        wish = (sitters[0].facing if sitters and not actor.path else 0) or actor.facing
        return wish or (-1 if actor.root.x > 0.3 else 1)

    def _track(self, actor: Actor) -> Track:
        scale = self.scale * (1 + _PERSPECTIVE * actor.row)
        x = self.view.centre.x + actor.x * self.scale
        ground = max(self.floor + actor.row * _RISE * self.scale, GROUND_LINE + 0.02)
        y = ground - actor.lift * self.scale
        if actor.aloft:
            y = self.view.top + 0.2 * (GROUND_LINE - self.view.top) + 0.75 * actor.height * scale
            if actor.over:
                y = min(y, self.floor - (_top(actor.over) + 0.1) * self.scale)
        path = actor.path or [(0.0, 0.0)]
        feet = [Point(x + across * self.scale, y - up * self.scale) for across, up in path]
        if actor.route:
            feet = [self._part(actor, *part, y) for part in actor.route]
        elif actor.door:
            beyond = self.view.width / 2 + (0.6 * actor.width + actor.lead) * scale
            wings = Point(self.view.centre.x + actor.door * actor.facing * beyond, y)
            feet = [wings, feet[-1]] if actor.door < 0 else [feet[0], wings]
        moments = (key / max(len(feet) - 1, 1) for key in range(len(feet)))
        keys = (Key(at, *foot, scale * actor.size) for at, foot in zip(moments, feet, strict=True))
        return Track(tuple(keys))

    def _part(self, actor: Actor, column: int, row: int, ground: float) -> Point:
        """The foot point for a named third of the frame."""
        spare = _FILL * self.view.width - actor.width * self.scale
        x = self.view.centre.x + 0.45 * column * spare
        top = self.view.top + _HEADROOM + actor.height * self.scale
        return Point(x, top + (self.floor - top) * (row + 1) / 2 if actor.aloft else ground)


def _floor(view: Box, scale: float) -> float:
    """The smaller the figures, the farther back they stand."""
    return 0.75 + 0.42 * scale + 0.4 * (view.bottom - 1)


def _top(actor: Actor) -> float:
    """How high above the ground it reaches, in metres, with what it carries."""
    if actor.aloft:
        return actor.height + (_top(actor.over) + 0.1 if actor.over else 1.5)
    stacked = [it.perch + _top(it) for it in actor.load if not it.anchor.startswith("hand")]
    arc = max((up for _, up in actor.path), default=0.0)
    return actor.lift + arc + max([actor.height, *stacked]) - _RISE * min(actor.row, 0)


def _is_sky(group: Group) -> bool:
    return all(actor.root.aloft for actor in group.actors)


def _reach(group: Group) -> tuple[float, float]:
    lefts, rights = zip(*(it.reach for it in group.actors if it.root is it), strict=True)
    return min(lefts), max(rights)


def _width(groups: Sequence[Group]) -> float:
    widths = [right - left for left, right in map(_reach, groups)]
    return sum(widths) + _BETWEEN_GROUPS * (len(groups) - 1)


def _line_up(groups: list[Group], room: float, chance: Random) -> None:
    """Side by side about the middle; spread to the edges if the caption names a side."""
    chance.shuffle(groups)
    groups.sort(key=lambda group: group.side or group.actors[0].door * group.actors[0].facing)
    spare, sides = room - _width(groups), [group.side for group in groups]
    left, gap = -_width(groups) / 2, _BETWEEN_GROUPS
    if len(groups) > 1:
        extra = 0.8 * spare if any(sides) or _is_sky(groups[0]) else min(0.3 * spare, 0.6)
        left, gap = left - extra / 2, gap + extra / (len(groups) - 1)
    elif sides[0] is not None:
        left += 0.4 * spare * sides[0]
    elif _is_sky(groups[0]):
        left += 0.33 * spare * chance.choice((-1, 1))
    left += chance.gauss(0, 0.025) * spare
    for group in groups:
        first, last = _reach(group)
        for actor in group.actors:
            actor.x += left - first
        left += last - first + gap


def _carried(actor: Actor, pick: Pick, support: Span, support_id: str, library: Library) -> Track:
    """An attachment, with keys that follow it for when the support is not yet in the scene."""
    assert actor.support is not None
    own, base = library.segment(pick.segment), library.segment(support.pick.segment)
    outline = own.outline(0.0, Variant())
    stated, otherwise = BROUGHT_TO[kind_of(actor.anchor)]
    by = stated if stated in outline.anchors else otherwise
    mine = find_anchor(own, outline, by)
    theirs = find_anchor(base, base.outline(0.0, Variant()), actor.anchor)
    is_fitted = bool(mine.width and theirs.width)
    size = 1.0 if is_fitted else actor.size / actor.support.size
    ratio = theirs.width / mine.width if is_fitted else size
    across = theirs.x * (-1 if support.pick.mirrored else 1) - ratio * mine.x * (
        -1 if pick.mirrored else 1
    )
    down = theirs.y - ratio * mine.y
    keys = tuple(
        Key(key.moment, key.x + across * key.scale, key.y + down * key.scale, key.scale * ratio)
        for key in support.track.keys
    )
    return Track(keys, Attachment(support_id, actor.anchor, by, size=size))
