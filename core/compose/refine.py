"""Contact: a heatmap cannot seat a hat to the pixel, so a dependant is snapped to its support.

Which entities touch, and at what kind of anchor, is the layout composer's decision.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import dist

from core.compose.proposal import Contact
from core.library.anchors import BROUGHT_TO, kind_of
from core.library.library import Library
from core.render.figures import Figure, figures
from core.scene.placement import Attachment, Key, Pin, Span, Track
from core.scene.scene import Scene, Step

_WORN = ("head", "eyes", "neck")
_SAME_SCALE = 1.3  # within this factor, a dependant was meant to be at its support's scale


def refine(scene: Scene, library: Library, contacts: Iterable[Contact]) -> Scene:
    """Make these contacts, except where that would move a pin or undo another contact."""
    for contact in contacts:
        dependant, support = scene.span(Step(contact.dependant)), scene.span(Step(contact.support))
        if dependant is None or support is None or Pin.PLACE in dependant.pins:
            continue
        held_by = dependant.track.attachment
        is_free = held_by is None or held_by.support == contact.support
        if is_free and contact.support not in scene.dependants(contact.dependant):
            scene = attach(scene, library, contact.dependant, contact.support, contact.anchor)
    return scene


def attach(scene: Scene, library: Library, dependant: str, support: str, kind: str) -> Scene:
    """Snap a dependant to the nearest free anchor of this kind. With none free, nothing changes."""
    seen = {figure.entity: figure for figure in figures(scene, library, 0.0)}
    own, base = seen[dependant], seen[support]
    free = _free_anchors(scene, base, kind, dependant)
    if not free:
        return scene
    stated, otherwise = BROUGHT_TO[kind]
    by = stated if stated in own.outline.anchors else otherwise
    here = own.anchor(by)
    to = min(free, key=lambda name: dist(base.anchor(name)[:2], here[:2]))
    attachment = Attachment(support, to, by, size=_size(own, base, to, by))
    span = replace(own.span, track=replace(own.span.track, attachment=attachment))
    scene = _facing_alike(scene.with_span(Step(dependant), span), library, dependant, base, kind)
    return _with_keys_as_seen(_stacked(scene, dependant, support), library, dependant)


def _free_anchors(scene: Scene, support: Figure, kind: str, dependant: str) -> list[str]:
    stated = [name for name in support.outline.anchors if kind_of(name) == kind]
    taken = {
        attachment.to
        for placed in scene.placements
        for span in placed.spans
        if (attachment := span.track.attachment) and placed.entity != dependant
        if attachment.support == support.entity
    }
    return [name for name in stated or [kind] if name not in taken]


def _size(own: Figure, support: Figure, to: str, by: str) -> float:
    """The attachment's size: fitted if it is worn, else as the layout had it."""
    theirs, mine = support.anchor(to).width, own.anchor(by).width
    if theirs and mine:
        return mine / theirs if Pin.SIZE in own.span.pins else 1.0
    ratio = own.key.scale / support.key.scale
    is_alike = 1 / _SAME_SCALE < ratio < _SAME_SCALE and Pin.SIZE not in own.span.pins
    return 1.0 if is_alike else ratio


def _facing_alike(
    scene: Scene, library: Library, dependant: str, support: Figure, kind: str
) -> Scene:
    """A cap faces as its wearer does and a rider as her horse, but a chair turns to its sitter."""
    own = scene.span(Step(dependant))
    assert own is not None
    facings = {library.facing(own.pick), library.facing(support.span.pick)}
    if kind == "top" or facings != {"left", "right"}:
        return scene
    is_furniture = kind == "seat" and len(support.span.track.keys) == 1
    if is_furniture and Pin.FACING not in support.span.pins:
        return scene.with_span(Step(support.entity), _turned(support.span))
    return scene if Pin.FACING in own.pins else scene.with_span(Step(dependant), _turned(own))


def _turned(span: Span) -> Span:
    return replace(span, pick=replace(span.pick, mirrored=not span.pick.mirrored))


def _stacked(scene: Scene, dependant: str, support: str) -> Scene:
    """With the dependant, and all that it carries, just in front of its support's other loads."""
    spans = {p.entity: p.spans[0] for p in scene.placements if p.spans}
    depths = {entity: span.depth for entity, span in spans.items()}
    load = {dependant} | scene.dependants(dependant)
    floor = max(depths[it] for it in ({support} | scene.dependants(support)) - load if it in depths)
    nearer = [depth for it, depth in depths.items() if depth > floor and it not in load]
    step = (min(nearer, default=floor + 1) - floor) / (len(load) + 1)
    for place, entity in enumerate(sorted(load, key=depths.__getitem__), start=1):
        if Pin.DEPTH not in spans[entity].pins:
            scene = scene.with_span(
                Step(entity), replace(spans[entity], depth=floor + place * step)
            )
    return scene


def _with_keys_as_seen(scene: Scene, library: Library, entity: str) -> Scene:
    """With the entity's keys where its attachment puts it, so that losing that moves nothing."""
    span = scene.span(Step(entity))
    assert span is not None and span.track.attachment is not None
    support = scene.span(Step(span.track.attachment.support))
    assert support is not None

    def seen(moment: float) -> Key:
        figure = next(it for it in figures(scene, library, moment) if it.entity == entity)
        return replace(figure.key, moment=moment)

    keys = tuple(seen(key.moment) for key in support.track.keys)
    return scene.with_span(Step(entity), replace(span, track=Track(keys, span.track.attachment)))
