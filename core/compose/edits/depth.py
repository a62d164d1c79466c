"""Edits to what is in front of what. An entity takes along whatever is attached to it."""

from dataclasses import replace
from enum import StrEnum

from core.compose.edits.spans import pin, span_of, spans_of
from core.scene.placement import Pin
from core.scene.scene import Scene, Step

_ROOM = 0.02  # the most depth that a restacked group takes up


class Restack(StrEnum):
    NEARER = "nearer"
    FARTHER = "farther"
    FRONT = "front"
    BACK = "back"


def restack(scene: Scene, step: Step, way: Restack) -> Scene:
    """Passes the next entity, or all of them. With nobody left to pass, nothing changes."""
    sign = 1 if way in (Restack.NEARER, Restack.FRONT) else -1
    start = sign * span_of(scene, step).depth
    group = {step.entity, *scene.dependants(step.entity)}
    others = {placed.entity for placed in scene.placements} - group
    ahead = sorted(
        (sign * span.depth, other.entity)
        for other, span in spans_of(scene, others)
        if sign * span.depth >= start
    )
    if not ahead:
        return scene
    passed = others
    if way in (Restack.NEARER, Restack.FARTHER):
        passed = _one_with(scene, ahead[0][1], step.entity)
    last = max(depth for depth, entity in ahead if entity in passed)
    return pin(put_beyond(scene, step.entity, sign * last, sign), step, Pin.DEPTH)


def put_beyond(scene: Scene, entity: str, depth: float, sign: int = 1) -> Scene:
    """Fits an entity's group just nearer than a depth (farther, for -1), passing nobody else."""
    group = {entity, *scene.dependants(entity)}
    others = {placed.entity for placed in scene.placements} - group
    gaps = [sign * (span.depth - depth) for _, span in spans_of(scene, others)]
    room = min([_ROOM, *(gap for gap in gaps if gap > 0)])
    members = sorted(spans_of(scene, group), key=lambda member: member[1].depth)[::sign]
    for rank, (step, span) in enumerate(members, start=1):
        beyond = depth + sign * room * rank / (len(members) + 1)
        scene = scene.with_span(step, replace(span, depth=beyond))
    return scene


def _one_with(scene: Scene, neighbour: str, mover: str) -> set[str]:
    """Who is passed along with a neighbour, so that nobody ends up between a man and his hat."""
    everyone = [placed.entity for placed in scene.placements]
    groups = [{entity, *scene.dependants(entity)} for entity in everyone]
    theirs = [group for group in groups if neighbour in group and mover not in group]
    return max(theirs, key=len, default={neighbour})
