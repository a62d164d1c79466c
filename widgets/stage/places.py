"""Where a step starts and ends, and the other likely places that a click could give it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import dist, nextafter

import numpy as np
from numpy.typing import NDArray

from core.compose.layout.heatmap_pictures import probability_at
from core.compose.proposal import Heatmaps, Place, Proposal
from core.library.library import Library
from core.library.place_casting import parts_in
from core.scene.geometry import Box, Point
from core.scene.placement import Key, Pick, Pin, Span
from core.scene.scene import Scene, Step
from widgets.stage.showing import showing

MOST_OFFERS = 2  # for each end
_LIKELY = 0.05  # a place with less probability is not offered
_UNLIKELY = 0.02  # of the likeliest cell's probability
_SAME_PLACE = 0.08  # stage units: a place this near the one that it has is that one
_MOVES = 0.03  # stage units: less is swaying on the spot


class End(Enum):
    START = "Start"
    END = "End"


@dataclass(frozen=True)
class PlaceMark:
    """The figure at one end of its path: where it is, or with a probability where it could be."""

    end: End
    foot: Point
    scale: float
    mirrored: bool
    label: str
    probability: float | None = None

    @property
    def is_offer(self) -> bool:
        return self.probability is not None


@dataclass(frozen=True, eq=False)
class StepPlaces:
    pick: Pick
    marks: tuple[PlaceMark, ...]  # its own places, and then the offers for each end, best first
    heatmaps: Heatmaps
    support: str | None  # what it is attached to, which then decides where it is

    @property
    def moves(self) -> bool:
        return any(mark.end is End.END for mark in self.marks)

    @property
    def maps(self) -> dict[End, NDArray[np.float32]]:
        """The heatmap of each end that it has, except where the place is certain."""
        first, last = self.heatmaps.maps[[0, -1]]
        maps = {End.START: first, End.END: last} if self.moves else {End.START: first}
        return {end: cells for end, cells in maps.items() if cells.max() < 1}

    @property
    def strays(self) -> bool:
        """Whether it starts or ends in view, at a place that its map makes unlikely."""
        for end, cells in self.maps.items():
            moment = self.heatmaps.moments[0 if end is End.START else -1]
            probability = probability_at(self.heatmaps, moment, self.own(end).foot)
            if probability is not None and probability < _UNLIKELY * cells.max():
                return True
        return False

    def own(self, end: End) -> PlaceMark:
        """The place that it has. What does not move ends where it starts."""
        own = (mark for mark in self.marks if mark.end is end and not mark.is_offer)
        return next(own, self.marks[0])

    def offers(self, end: End) -> list[PlaceMark]:
        return [mark for mark in self.marks if mark.end is end and mark.is_offer]


def step_places(scene: Scene, library: Library, proposal: Proposal) -> StepPlaces | None:
    """What a proposal says of its step as that is placed, or None if it is not placed."""
    step, span = proposal.step, scene.span(proposal.step)
    if span is None or step not in scene.cues:
        return None
    first, last = (
        _key_at(scene, library, step.entity, span, moment)
        for moment in (span.start, nextafter(span.end, 0))
    )
    own = _own_marks(first, last, span.pick.mirrored, proposal.heatmaps.view)
    likely = {End.START: proposal.places}
    likely[End.END] = proposal.destination.places if proposal.destination else ()
    offers = []
    for mark in own:
        places = likely[mark.end] if mark.end in _free_ends(scene, step) else ()
        for place in _worth_offering(places, mark.foot):
            growth = 1.0 if Pin.SIZE in span.pins else place.scale / proposal.size.scale
            offers.append(_offer(mark, own, place, first.scale * growth))
    support = span.track.attachment.support if span.track.attachment else None
    return StepPlaces(span.pick, (*own, *offers), proposal.heatmaps, support)


def _own_marks(first: Key, last: Key, mirrored: bool, view: Box) -> list[PlaceMark]:
    def mark(end: End, key: Key, label: str, offstage_label: str) -> PlaceMark:
        is_in_view = view.left <= key.x <= view.right
        return PlaceMark(
            end, key.foot, key.scale, mirrored, label if is_in_view else offstage_label
        )

    if dist(first.foot, last.foot) <= _MOVES:
        return [mark(End.START, first, "Stays here", "Out of sight")]
    return [
        mark(End.START, first, "Starts here", "Comes in here"),
        mark(End.END, last, "Ends here", "Leaves here"),
    ]


def _worth_offering(places: Iterable[Place], taken: Point) -> list[Place]:
    others = (place for place in places if dist(place.foot, taken) > _SAME_PLACE)
    best = sorted(others, key=lambda place: -place.probability)[:MOST_OFFERS]
    return [place for place in best if place.probability >= _LIKELY]


def _offer(
    instead_of: PlaceMark, own: Sequence[PlaceMark], place: Place, scale: float
) -> PlaceMark:
    """It is turned round if it lies beyond the path's other end."""
    end, others = instead_of.end, [mark.foot.x for mark in own if mark is not instead_of]
    turns = any((instead_of.foot.x - x) * (place.foot.x - x) < 0 for x in others)
    label = f"or {end.value.lower()} here" if others else "or here"
    return PlaceMark(end, place.foot, scale, instead_of.mirrored != turns, label, place.probability)


def _key_at(scene: Scene, library: Library, entity: str, span: Span, moment: float) -> Key:
    """Where an entity is: on its own track, unless a support or the background carries it."""
    is_carried = span.track.attachment or entity in parts_in(scene, library)
    seen = showing(scene, library, moment, eased=False) if is_carried else ()
    return next((figure.key for figure in seen if figure.entity == entity), span.track.at(moment))


def _free_ends(scene: Scene, step: Step) -> set[End]:
    """The ends that can be put anywhere: those not on a support, nor outside the picture."""
    span, after = scene.span(step), scene.span(Step(step.entity, step.span + 1))
    if span is None or span.track.attachment:
        return set()
    journey, free = scene.cues[step].cue.journey, set(End)
    if journey and (journey.enters or (journey.leaves and journey.leaves.is_attached)):
        free.remove(End.START)
    if (journey and journey.way == "exit") or (after and after.track.attachment):
        free.remove(End.END)
    return free
