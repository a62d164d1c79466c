"""Lays out one step: a first place or where it was left, and any journey from there."""

from dataclasses import replace
from functools import cache

import numpy as np

from core.compose.excerpt import layout_context, moments_of
from core.compose.layout.left_at import left_at
from core.compose.layout.prediction import Layout, Prediction, settled_at
from core.compose.network_inputs import Observer
from core.compose.networks import Networks
from core.compose.proposal import Contact
from core.models.layout_network import LayoutNetwork
from core.scene.geometry import Point
from core.scene.placement import Track
from core.scene.scene import Scene, Step
from core.story.actions import action_of
from core.story.plan import Cue, Journey


class StepLayout:
    def __init__(self, networks: Networks, observer: Observer) -> None:
        self._networks = networks
        self._observer = observer
        self._library = observer.vocabulary.library

    def layout(
        self,
        scene: Scene,
        step: Step,
        start: Point | None,
        end: Point | None,
        chance: np.random.Generator | None,
    ) -> Layout:
        """A given `start` or `end` is the user's. It starts where it was, if it has been seen."""
        timed, view = scene.cue(step), scene.camera.view
        cue, left = timed.cue, left_at(scene, self._library, step)
        ask = cache(lambda network: self._ask(network, scene, step))
        if left and not (cue.journey and cue.journey.enters):
            moved = start and Track((replace(left.track.keys[0], x=start.x, y=start.y),))
            layout = settled_at(moved or left.track, left.depth, view)
        else:
            layout = ask(self._networks.layout).first_place(start, chance)
            scale = left.track.keys[0].scale if left else layout.size.scale * cue.sizes[0]
            keys = layout.track.keys if _may_drift(scene, step) else layout.track.keys[:1]
            contacts = tuple(each for each in layout.contacts if _agrees(each, scene, step))
            layout = replace(layout, track=Track(keys).scaled(scale), contacts=contacts)
        moments = (timed.start, timed.end)
        if cue.journey or end:
            roams = cue.journey is not None and _roams(cue.journey)
            layout = ask(self._networks.journeys).journey(layout, end, chance, roams=roams)
        elif len(layout.track.keys) > 1 and cue.sizes[0] == cue.sizes[1]:
            moments = moments_of(scene, cue.turn)
        contacts = tuple(replace(each, moment=timed.middle) for each in layout.contacts)
        return replace(_growing(layout, cue).during(*moments), contacts=contacts)

    def _ask(self, network: LayoutNetwork, scene: Scene, step: Step) -> Prediction:
        so_far = layout_context(scene, step, foresight=network.sight.steps == "journeys")
        meanings = self._observer.vocabulary.meanings(so_far.reading)
        situation = self._observer.situation(so_far, step.entity, meanings, network.sight)
        return Prediction(network, situation, so_far, self._library)


def _roams(journey: Journey) -> bool:
    """Whether the plan asks only that it ends somewhere else."""
    return journey.way in ("away", "afar") or (journey.way in ("", "up") and not journey.goal)


def _may_drift(scene: Scene, step: Step) -> bool:
    """Whether it may move with no journey: it is borne, is played with, or has an unlisted verb."""
    cue, entity = scene.cues[step].cue, scene.reading.entity(step.entity).id
    if cue.journey or cue.turn != cue.start.turn:
        return False
    events = scene.plan.turns[cue.turn].events
    is_borne = cue.spot is not None and cue.spot.is_attached
    is_only_span = Step(step.entity, 1) not in scene.cues
    is_played_with = any(
        entity in each.participants[1:] and action_of(each).continues for each in events
    )
    is_open = any(entity in each.participants and each.action is None for each in events)
    return is_borne or (is_only_span and (is_open or (is_played_with and not cue.poses)))


def _agrees(contact: Contact, scene: Scene, step: Step) -> bool:
    """Whether the plan allows a contact that the layout composer expects."""
    moment = scene.cue(step).middle
    own = [each for key, each in scene.cues.items() if key.entity == contact.dependant]
    cue = next((each.cue for each in own if each.start <= moment < each.end), None)
    if cue is None or cue.journey or scene.start(Step(contact.dependant)):
        return False
    if cue.spot and cue.spot.is_attached:
        return cue.spot.support == contact.support
    if cue.spot and cue.spot.support != contact.support and scene.is_being(contact.dependant):
        return False
    pair = {scene.reading.entity(each).id for each in (contact.dependant, contact.support)}
    events = [each for each in scene.plan.turns[cue.turn].events if pair <= set(each.participants)]
    thing = scene.told(contact.dependant)
    is_heavy = contact.anchor == "hand" and not (thing.is_portable or thing.is_being)
    idle = ("know", "have") if is_heavy else ("know",)
    if events and all(each.action in idle for each in events):
        return False  # to want a bun, or to own a van, is not to hold it
    is_unchanging = all(
        each.cue.spot == cue.spot and not each.cue.journey and "gone" not in each.cue.forms
        for each in own
    )
    return is_unchanging and (bool(events) or len(scene.plan.turns) == 1) and cue == own[0].cue


def _growing(layout: Layout, cue: Cue) -> Layout:
    if cue.sizes[0] == cue.sizes[1]:
        return layout
    first, last = layout.track.keys[0], layout.track.keys[-1]
    grown = replace(last, moment=1.0, scale=last.scale * cue.sizes[1] / cue.sizes[0])
    return replace(layout, track=Track((first, grown)))
