"""What lasts from one turn to the next: who sits where, and holds or wears what."""

import tomllib
from collections.abc import Sequence

from core.paths import RESOURCES
from core.scene.reading import Beat, Reading

VERBS = tomllib.loads((RESOURCES / "words" / "time.toml").read_text("utf-8"))
PASSING: dict[str, dict[str, float]] = VERBS["passing"]
_HANDLING = frozenset({*VERBS["holding"], *VERBS["releasing"], *PASSING})
LOCOMOTION = frozenset(VERBS["travels"])
_MOVING = LOCOMOTION.union(VERBS["postures"], VERBS["risings"])


def lasting(reading: Reading) -> tuple[Beat, ...]:
    """What is still so when the scene is over."""
    return in_force(reading, 1 + max((beat.turn for beat in reading.beats), default=0))


def in_force(reading: Reading, turn: int) -> tuple[Beat, ...]:
    beats: tuple[Beat, ...] = ()
    for number in range(turn + 1):
        new = [beat for beat in reading.beats if beat.turn == number]
        kept = (_what_lasts(beat, beats) for beat in beats)
        beats = (*(beat for beat in kept if beat and outlasts(beat, new)), *new)
    return beats


def outlasts(beat: Beat, new: Sequence[Beat]) -> bool:
    """False if a new beat takes its thing in hand, or moves its entity from where it had it."""
    is_place = beat.verb in VERBS["postures"] or (
        not beat.verb and beat.relation not in ("in", "with")
    )
    return not any(
        (handles(it) and it.partner in (beat.partner, beat.entity))
        or (is_place and moves(it) and it.entity == beat.entity)
        for it in new
    )


def moves(beat: Beat) -> bool:
    """Whether its entity travels, gets up, or takes a posture."""
    return beat.verb in _MOVING


def pursues(beat: Beat) -> bool:
    return beat.verb in ("chase", "follow") or (
        beat.verb in LOCOMOTION and beat.relation == "after"
    )


def handles(beat: Beat) -> bool:
    return beat.verb in _HANDLING and not beat.relation and beat.partner is not None


def receiver_of(passing: Beat, beats: tuple[Beat, ...]) -> str | None:
    for beat in beats:
        if beat.verb == "catch" and beat.partner == passing.partner:
            return beat.entity
        if (beat.entity, beat.verb, beat.relation) == (passing.entity, passing.verb, "to"):
            return beat.partner
    return None


def _what_lasts(beat: Beat, alongside: tuple[Beat, ...]) -> Beat | None:
    if beat.verb in VERBS["lasting"] or beat.verb in VERBS["postures"]:
        return beat
    if not handles(beat) or beat.verb in VERBS["releasing"]:
        return None
    holder = receiver_of(beat, alongside) if beat.verb in PASSING else beat.entity
    return Beat(holder, "hold", "", beat.partner) if holder else None
