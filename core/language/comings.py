"""The entrances and flights that go without saying, once a story is under way."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from core.language.listeners import is_approach, is_being
from core.scene.lasting import moves
from core.scene.reading import Beat, Reading

FLEEING = "away from"


def with_comings_and_goings(reading: Reading, present: Collection[str] = ()) -> Reading:
    """`present` are the entities that the scene before has left on the stage."""
    beats = (*reading.beats, *_entrances(reading, present), *_flights(reading, present))
    return replace(reading, beats=tuple(sorted(dict.fromkeys(beats), key=lambda it: it.turn)))


def _entrances(reading: Reading, present: Collection[str]) -> Iterator[Beat]:
    """A newcomer who comes up to someone was not standing about beforehand."""
    first_deeds = {beat.entity: beat for beat in reversed(reading.beats) if beat.verb}
    for beat in first_deeds.values():
        is_latecomer = beat.partner in present or (beat.turn > 0 and beat.verb == "come")
        if is_approach(beat) and is_latecomer and beat.entity not in present:
            yield Beat(beat.entity, "enter", turn=beat.turn)


def _flights(reading: Reading, present: Collection[str]) -> Iterator[Beat]:
    """Whoever was at rest sets off when they are chased."""
    moving = {(beat.entity, beat.turn) for beat in reading.beats if moves(beat)}
    for beat in reading.beats:
        quarry = beat.partner
        if beat.verb != "chase" or quarry is None or (quarry, beat.turn) in moving:
            continue
        if (quarry in present or beat.turn > 0) and is_being(reading.entity(quarry)):
            yield Beat(quarry, "run", FLEEING, beat.entity, turn=beat.turn)
