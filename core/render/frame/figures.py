"""Where everything in a scene is at one moment: tracks followed and attachments resolved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import atan2, cos, degrees, inf, nextafter, radians, sin

from core.library.acts import ActOffset, act_offset
from core.library.anchors import find_anchor
from core.library.garments import TORSO, garment_of
from core.library.library import Library
from core.library.loop_time import loop_time, stillness, treads
from core.library.place import STANDING_ROW
from core.library.place_casting import HIDING, parts_in, place_of
from core.library.segment import Anchor, Blend, Outline, Record, Segment
from core.render.forms import amounts, formed, is_there
from core.render.forms.writing import annotation_of, lettered
from core.render.frame.aims import aim_point
from core.render.frame.joins import LONGEST_JOIN_SECONDS, eased_in, join_seconds
from core.scene.easing import ease
from core.scene.geometry import Box, Point
from core.scene.placement import Attachment, Key, Pick, Pin, Span, Track, Variant
from core.scene.scene import Scene
from core.story.design import Piece, combined, has_wheelchair
from core.story.lettering import COMPASS, PART_PLACES, WRITTEN, AnnotationKind, written_in

_SETTLING_SECONDS = 0.35  # in which a speaker stops bobbing
_INSETS = (0.3, 0.08)  # of a box's width and height: so far in, a line has reached the thing


@dataclass(frozen=True)
class Figure:
    """An entity as it is seen at one moment."""

    entity: str
    span: Span
    segment: Segment
    seconds: float  # within the segment's loop
    variant: Variant
    key: Key
    stir: ActOffset = ActOffset()
    breadth: float = 1.0  # of its width, as it turns round; below 0 it still faces the old way
    lettering: str = ""  # the words that are on it, or in a callout beside it
    row: float = 0.0  # on a marked background, the parts in higher rows hide it

    @cached_property
    def outline(self) -> Outline:
        segment, variant = self.segment, self.variant
        return _outline(segment, segment.earliest_alike(self.seconds, variant), variant)

    @property
    def mirrored(self) -> bool:
        return self._across < 0

    @property
    def _across(self) -> float:
        """What its own x is multiplied by, in mirroring and in turning round."""
        return -self.breadth if self.span.pick.mirrored != self.stir.turned else self.breadth

    @cached_property
    def box(self) -> Box:
        # What rolls is round, so it takes no more room for being turned.
        upright = replace(self, stir=ActOffset()) if self.span.pick.act == "roll" else self
        return Box.around(map(upright.to_stage, self.outline.box.corners))

    @property
    def spine(self) -> Box:
        """A line up from its foot point, about as tall as it is. It costs far less than `box`."""
        key = self.key
        return Box(key.x, key.y - self.segment.record.height * key.scale, key.x, key.y)

    def to_stage(self, point: Point) -> Point:
        lift, angle, pivot, _ = self.stir
        x, y = _turned(Point(point.x, point.y + pivot), angle)
        x, y = _turned(Point(x * self._across, y - pivot - lift), self.key.angle)
        return Point(self.key.x + x * self.key.scale, self.key.y + y * self.key.scale)

    def to_own(self, point: Point) -> Point:
        key = self.key
        x, y = _turned(Point(point.x - key.x, point.y - key.y), -key.angle)
        lift, angle, pivot, _ = self.stir
        stirred = Point(x / self._across / key.scale, y / key.scale + pivot + lift)
        x, y = _turned(stirred, -angle)
        return Point(x, y - pivot)

    def anchor(self, name: str) -> Anchor:
        """One of its anchors, in stage coordinates."""
        own = find_anchor(self.segment, self.outline, name)
        angle = self.key.angle + (own.angle + self.stir.angle) * (-1 if self.mirrored else 1)
        return Anchor(*self.to_stage(Point(own.x, own.y)), angle, own.width * self.key.scale)

    def reposed(self, segment: Segment, variant: Variant) -> "Figure":
        """In the same place, shown by another segment or variant."""
        return replace(self, segment=segment, variant=variant)


def figures(scene: Scene, library: Library, moment: float, *, eased: bool = True) -> list[Figure]:
    """Everyone who is showing at a moment, from far to near.

    A later span glides, bends and turns from how the one before it ended, unless `eased` is off.
    """
    stage = _Snapshot(scene, library, moment, eased=eased)
    seen = [stage.figure(entity) for entity in sorted(stage.spans, key=stage.depth)]
    if place_of(scene, library):
        seen = [replace(figure, row=stage.row(figure.entity)) for figure in seen]
        seen.sort(key=lambda figure: (figure.row, figure.entity not in stage.parts))
    return seen


def pointed_at(figure: Figure, part: str, source: Point | None = None) -> Point:
    """Where a part of a figure is, or else the point well within it that is nearest a source."""
    box = figure.box
    if part in PART_PLACES:
        across, down = PART_PLACES[part]
        facing = figure.segment.record.facing
        faces_left = figure.mirrored != (facing == "left")
        if facing is None and source:  # it has such a part on either side
            faces_left = source.x < box.centre.x
        return box.at(1 - across if faces_left else across, down)
    shares = box.fraction(source or box.centre)
    pairs = zip(shares, _INSETS, strict=True)
    return box.at(*(min(max(share, inset), 1 - inset) for share, inset in pairs))


class _Snapshot:
    """One moment of a scene, whose figures are worked out as they are asked for.

    Aims are taken on a `steady` one. There nobody follows an aim, so no aim depends on itself, and
    loops hold still, so a hand does not tremble with each breath of whoever it touches.
    """

    def __init__(
        self, scene: Scene, library: Library, moment: float, *, eased: bool, steady: bool = False
    ) -> None:
        self._scene, self._library, self._moment = scene, library, moment
        self._eased, self._steady = eased, steady
        showing = ((placed.entity, placed.span_at(moment)) for placed in scene.placements)
        self.spans = {entity: span for entity, span in showing if span and is_there(span, moment)}
        attachments = (span.track.attachment for span in self.spans.values())
        self._laden = {(each.support, each.to) for each in attachments if each}
        self.parts = parts_in(scene, library)
        self._figures: dict[str, Figure] = {}
        self._others: dict[tuple[float, bool], _Snapshot] = {}

    def figure(self, entity: str) -> Figure:
        if entity not in self._figures:
            figure = self._placed(entity)
            self._figures[entity] = self._joined(figure) if self._eased else figure
        return self._figures[entity]

    def depth(self, entity: str) -> tuple[float, ...]:
        """What is carried stays in front of its support, even as that changes depth."""
        span = self.spans[entity]
        attachment = span.track.attachment
        if attachment is None or attachment.support not in self.spans or Pin.DEPTH in span.pins:
            return (span.depth,)
        return max((span.depth,), (*self.depth(attachment.support), span.depth))

    def row(self, entity: str) -> float:
        """That of the part that it is, is on or hides behind. All others stand on the floor."""
        span = self.spans[entity]
        if entity in self.parts:
            return self.parts[entity].row
        if (held := span.track.attachment) and held.support in self.spans:
            return self.row(held.support)
        if annotation_of(self._library.record(span.pick)) not in (None, AnnotationKind.WALL_SIGN):
            return inf
        step = self._scene.step_at(entity, self._moment)
        spot = self._scene.cues[step].cue.spot if step in self._scene.cues else None
        if spot and spot.relation in HIDING and spot.support in self.parts:
            return nextafter(self.parts[spot.support].row, -inf)
        return STANDING_ROW

    def _placed(self, entity: str) -> Figure:
        """The figure as its own span has it, whatever came before."""
        scene, moment, span = self._scene, self._moment, self.spans[entity]
        if part := self.parts.get(entity):
            span = replace(span, pick=Pick(span.pick.segment), track=Track((part.key,)))
            return Figure(entity, span, part, 0.0, Variant(), part.key)
        text = written_in(span.forms) or scene.letterings.get(entity, "")
        amount = amounts(span, moment).get(WRITTEN + text, 0.0) if written_in(span.forms) else 1.0
        segment = self._library.segment(span.pick.segment)
        segment = lettered(segment, text, amount, mirrored=span.pick.mirrored)
        segment, variant = formed(segment, span, moment)
        record, variant = segment.record, self._drawn_variant(entity, segment.record, variant)
        holds_still = self._steady and not (span.gesture or record.once)
        seconds = 0.0 if holds_still else loop_time(record, span, moment, scene.seconds)
        figure = Figure(entity, span, segment, seconds, variant, span.track.at(moment))
        if text and amount:
            figure = replace(figure, lettering=text)
        if annotation_of(record) is AnnotationKind.POINTER:
            figure = self._pointing(figure)
        if span.pick.act:
            figure = _acting(figure, (moment - span.start) * scene.seconds)
        if not (record.has_mouth or self._steady):
            figure = _bobbing(figure, scene, moment)
        attachment = span.track.attachment
        if attachment and attachment.support in self.spans:
            figure = _attached(figure, attachment, self.figure(attachment.support))
        if self._steady:
            return figure
        if span.aim and record.has_mouth and (own := self._find_steady(entity, moment)):
            aim = aim_point(own, scene, moment, self._find_steady)
            figure = figure.reposed(segment, replace(variant, aim=aim))
        return self._halting(figure) if treads(record, span) else figure

    def _pointing(self, arrow: Figure) -> Figure:
        """The arrow, turned about its tail to point at its subject."""
        told, key = self._scene.told(arrow.entity), arrow.key
        turn = COMPASS.get(told.about_part, key.angle)
        if told.about in self.spans and self._is_plain(told.about):
            source = key.foot if told.about_part else None
            x, y = pointed_at(self.figure(told.about), told.about_part, source)
            turn = degrees(atan2(x - key.x, key.y - y))
        return replace(arrow, key=replace(key, angle=turn))

    def _is_plain(self, entity: str) -> bool:
        """Whether neither it nor what bears it is an annotation, which could lead in a circle."""
        span = self.spans.get(entity)
        if span is None:
            return True
        held = span.track.attachment
        is_borne_plainly = held is None or self._is_plain(held.support)
        return is_borne_plainly and not annotation_of(self._library.record(span.pick))

    def _drawn_variant(self, entity: str, record: Record, variant: Variant) -> Variant:
        span = self.spans[entity]
        if (entity, "head") in self._laden:
            variant = replace(variant, hatted=True)
        if (entity, "hand") in self._laden:
            variant = replace(variant, holding=True)
        if (entity, TORSO) in self._laden and (wardrobe := self._library.wardrobe(span.pick)):
            variant = wardrobe.dressed(variant, combined(variant.design, self._garments(entity)))
        if (record.needs_seat or has_wheelchair(variant.design)) and span.track.attachment is None:
            variant = replace(variant, unseated=True)
        return variant

    def _garments(self, wearer: str) -> Iterator[Piece]:
        for span in self.spans.values():
            held = span.track.attachment
            if held and (held.support, held.to) == (wearer, TORSO):
                piece = garment_of(self._library.record(span.pick), span.pick.variant)
                yield from filter(None, [piece])

    def _halting(self, figure: Figure) -> Figure:
        """A walker who has to wait stands, rather than freeze in the middle of a step."""
        span, scene_seconds = figure.span, self._scene.seconds
        share = stillness(span, self._moment, scene_seconds)
        if not share or not (standing := figure.segment.halted()):
            return figure
        seconds = loop_time(standing.record, span, self._moment, scene_seconds)
        blend = Blend(standing, seconds, figure.variant, share)
        return figure.reposed(figure.segment.blended(blend), figure.variant)

    def _joined(self, figure: Figure) -> Figure:
        """The figure, early in a later span, as it comes from how the span before left it."""
        entity, span, scene_seconds = figure.entity, figure.span, self._scene.seconds
        elapsed = (self._moment - span.start) * scene_seconds
        longest = min(LONGEST_JOIN_SECONDS, (span.end - span.start) * scene_seconds / 2)
        if entity in self.parts or not span.start or elapsed >= longest:
            return figure
        earlier = self._at(nextafter(span.start, 0))
        if entity not in earlier.spans:
            return figure
        before, first = earlier.figure(entity), self._at(span.start)._placed(entity)
        done = elapsed / min(join_seconds(before, first), longest)
        return eased_in(figure, before, first, ease(done)) if done < 1 else figure

    def _find_steady(self, entity: str, moment: float) -> Figure | None:
        snapshot = self._at(moment, steady=True)
        return snapshot.figure(entity) if entity in snapshot.spans else None

    def _at(self, moment: float, *, steady: bool = False) -> "_Snapshot":
        """The same scene at a moment, either steady or eased."""
        if (moment, steady) not in self._others:
            other = _Snapshot(self._scene, self._library, moment, eased=not steady, steady=steady)
            other._others = self._others
            self._others[moment, steady] = other
        return self._others[moment, steady]


@lru_cache(maxsize=8192)
def _outline(segment: Segment, seconds: float, variant: Variant) -> Outline:
    return segment.outline(seconds, variant)


def _acting(figure: Figure, seconds: float) -> Figure:
    pick = figure.span.pick
    metres = (figure.key.x - figure.span.track.keys[0].x) / figure.key.scale
    stirred = act_offset(
        pick.act, figure.segment.record, seconds, -metres if pick.mirrored else metres
    )
    return replace(figure, stir=stirred)


def _bobbing(figure: Figure, scene: Scene, moment: float) -> Figure:
    """Whoever has no mouth to move bobs through each of their lines, and settles as it ends."""
    for line in scene.lines:
        if line.speaker == figure.entity and line.start < moment < line.end:
            seconds = (moment - line.start) * scene.seconds
            to_go = (line.end - moment) * scene.seconds
            if line.sound:
                to_go = min(to_go, max(line.sound.seconds - seconds, 0))
            bob, own = act_offset("bob", figure.segment.record, seconds, 0), figure.stir
            strength = ease(to_go / _SETTLING_SECONDS)
            lift, angle = own.lift + strength * bob.lift, own.angle + strength * bob.angle
            return replace(figure, stir=own._replace(lift=lift, angle=angle))
    return figure


def _attached(figure: Figure, attachment: Attachment, support: Figure) -> Figure:
    """The figure moved, turned and scaled so that its anchor meets its support's."""
    theirs = find_anchor(support.segment, support.outline, attachment.to)
    own = find_anchor(figure.segment, figure.outline, attachment.by)
    fit = theirs.width / own.width if theirs.width and own.width else 1.0
    scale = support.key.scale * attachment.size * fit
    angle = support.anchor(attachment.to).angle + attachment.angle
    target = support.to_stage(Point(theirs.x + attachment.offset.x, theirs.y + attachment.offset.y))
    reach = _turned(Point(-own.x if figure.mirrored else own.x, own.y), angle)
    x, y = target.x - reach.x * scale, target.y - reach.y * scale
    return replace(figure, key=Key(figure.key.moment, x, y, scale, angle))


def _turned(point: Point, angle: float) -> Point:
    if not angle:
        return point
    cosine, sine = cos(radians(angle)), sin(radians(angle))
    return Point(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine)
