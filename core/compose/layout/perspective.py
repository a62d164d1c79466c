"""Refines a newcomer's size, so that all who share a stage are seen at one scale."""

from dataclasses import replace

from core.compose.layout.footing import FLOOR, is_aloft, is_borne, with_footing
from core.compose.layout.prediction import Layout
from core.compose.layout.stands import Stand, Stands
from core.library.place_casting import place_of
from core.scene.scene import Scene, Step
from core.story.world import ON

_SIZES = {
    **dict.fromkeys(("tiny", "miniature", "wee", "baby"), 0.6),
    **dict.fromkeys(("small", "little"), 0.85),
    **dict.fromkeys(("big", "large"), 1.25),
    **dict.fromkeys(("huge", "enormous", "massive"), 1.6),
    **dict.fromkeys(("giant", "gigantic"), 1.8),
}
_OUTSIZE = 1.5  # what is called larger than this may be as large as the layout composer likes
_VANISHING = 0.2  # the row in which things would have no size
_FOR_BEINGS, _FOR_THINGS = (0.9, 1.12), (0.6, 1.25)  # of the stage's scale, at least and at most
_LEAST_SCALE = 0.14  # stage units a metre: at less, any background dwarfs its cast
_HEADROOM = 0.07
_PERCH = 0.18  # above a building or a beast that someone gets on top of
_WIDEST = 0.5  # of the view


def nearness(row: float) -> float:
    """How large things look at a y of the ground, against the stage's own scale."""
    return (row - _VANISHING) / (FLOOR - _VANISHING)


def told_size(scene: Scene, entity: str) -> float:
    """How many times its natural size an individual's adjectives make it."""
    adjectives = scene.reading.entity(entity).adjectives
    return next((_SIZES[word] for word in adjectives if word in _SIZES), 1.0)


def in_proportion(layout: Layout, step: Step, stands: Stands) -> Layout:
    """A first place on the ground, at about the scale of the tallest being who is there.

    Nothing is enlarged past what fits the view, and no head is above it. A marked background has
    a scale of its own.
    """
    scene, first, cue = stands.scene, layout.track.keys[0], stands.scene.cue(step).cue
    spot = cue.journey.leaves if cue.journey else cue.spot
    is_new = not (step.span or scene.start(step))
    if not is_new or is_borne(spot, scene) or is_aloft(first) or place_of(scene, stands.library):
        return layout
    own, called = stands.of(step, first), told_size(scene, step.entity)
    row = with_footing(first, spot, scene, stands.library).y
    natural = nearness(row) * cue.sizes[0]
    least, most = _LEAST_SCALE * natural * called, float("inf")
    lowest, highest = _FOR_BEINGS if scene.is_being(step.entity) else _FOR_THINGS
    if tallest := _tallest(own, stands):
        scale = tallest.key.scale / nearness(tallest.key.y)
        its_size = told_size(scene, tallest.entity)
        if its_size < _OUTSIZE:  # a giant's scale says only that others are no larger
            scale /= its_size
            least = max(least, lowest * scale * natural * called)
        most = most if called > _OUTSIZE else highest * scale * natural * called
    view, size = scene.camera.view, stands.size_of(scene, step)
    fitting = min((row - view.top - _HEADROOM) / size.y, _WIDEST * view.width / size.x)
    told = scene.told(step.entity)
    if (told.is_building or told.is_animal) and climbers_of(step, scene):
        most = min(most, (row - view.top - _PERCH) / size.y)
    elif scene.is_being(step.entity):
        most = min(most, (row - view.top - _HEADROOM / 2) / size.y)
    refined = min(max(first.scale, min(least, fitting)), most)
    return replace(layout, track=layout.track.scaled(refined))


def climbers_of(step: Step, scene: Scene) -> list[Step]:
    """The first steps of the beings who are at some time on top of an individual."""
    spots = ((other.entity, timed.cue.spot) for other, timed in scene.cues.items())
    on_it = (entity for entity, spot in spots if spot and spot[:2] == (ON, step.entity))
    return [Step(entity) for entity in dict.fromkeys(on_it) if scene.is_being(entity)]


def _tallest(own: Stand, stands: Stands) -> Stand | None:
    """The tallest other being on the ground, leaving out toys and whoever grows or shrinks."""
    scene = stands.scene
    resized = {step.entity for step, timed in scene.cues.items() if timed.cue.sizes != (1, 1)}
    beings = (
        each
        for each in stands.during(replace(own, start=0.0, end=1.0))
        if scene.is_being(each.entity) and not is_aloft(each.key) and each.entity not in resized
        if "toy" not in scene.told(each.entity).adjectives
    )
    return max(beings, key=lambda each: each.box.height, default=None)
