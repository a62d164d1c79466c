"""Beats in time: how many spans a reading calls for, when they are, and which beats decide each.

A scene's turns are of equal length, unless lines stretch some. An entity begins a new span in each
turn in which it acts or is handled, and in the turn after it has acted, so that it stops.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from core.scene.lasting import PASSING, VERBS, handles, in_force, pursues, receiver_of
from core.scene.reading import Beat, Entity, Reading

SECONDS_A_TURN = 3.0


@dataclass(frozen=True)
class Turn:
    """One stretch of a scene, as the networks are asked about it."""

    start: float  # moments
    end: float
    beats: tuple[Beat, ...]  # everyone's, with those that last from earlier turns
    number: int = 0

    def at(self, share: float) -> float:
        """The moment that is this far through it."""
        return self.start + share * (self.end - self.start)


@dataclass(frozen=True)
class Cue:
    """What a reading asks of one span."""

    start: float
    end: float
    turn: Turn  # the one that decides it
    ahead: Turn | None = None  # a later turn to leave room for, if nothing ties it down till then

    @property
    def order(self) -> tuple[float, bool]:
        """Spans are composed turn by turn, and what changes hands after those who hold it."""
        return self.turn.start, self.start > self.turn.start

    def retimed(self, start: float, end: float) -> "Cue":
        """For a span whose edges were dragged: its turn stretches with it."""
        stretch = (end - start) / (self.end - self.start)
        begins, ends = (
            start + (it - self.start) * stretch for it in (self.turn.start, self.turn.end)
        )
        return replace(self, start=start, end=end, turn=replace(self.turn, start=begins, end=ends))


def turns_in(reading: Reading) -> int:
    return 1 + max((beat.turn for beat in reading.beats), default=0)


def natural_seconds(reading: Reading) -> float:
    return SECONDS_A_TURN * turns_in(reading)


def edges_of(lengths: Sequence[float]) -> list[float]:
    """The moments at which turns of these lengths begin, and then 1."""
    sums = list(accumulate(lengths, initial=0.0))
    return [each / sums[-1] for each in sums]


def cues(
    reading: Reading, lengths: Sequence[float] = (), present: Collection[str] = ()
) -> dict[str, tuple[Cue, ...]]:
    """The cues of each entity of a reading that has one entity for each individual.

    `lengths` are those of the turns. Entities that are `present` were there before the scene began.
    """
    edges = pairwise(edges_of(lengths or [1] * turns_in(reading)))
    turns = [Turn(start, end, in_force(reading, n), n) for n, (start, end) in enumerate(edges)]
    return {it.id: _cues_of(it, reading, turns, it.id in present) for it in reading.entities}


def _cues_of(
    entity: Entity, reading: Reading, turns: list[Turn], is_present: bool
) -> tuple[Cue, ...]:
    own = [beat for beat in reading.beats if entity.id in (beat.entity, beat.partner)]
    firsts = _first_turns(entity, own, len(turns), is_present)
    found: list[Cue] = []
    for first, following in zip(firsts, [*firsts[1:], len(turns)], strict=True):
        tied = [beat.turn for beat in own if beat.partner and beat.turn >= first]
        later = [beat.turn for beat in own if beat.turn >= following]
        is_tied = bool(tied) and min(tied) < following
        is_idle = not any(first <= beat.turn < following for beat in own)
        has_place = is_present and not found
        number = min(tied) if is_tied and not has_place else first
        cue = Cue(turns[first].start, turns[following - 1].end, turns[number])
        if not (found or is_tied or has_place) and later:
            cue = replace(cue, ahead=turns[min(tied or later)])
            if is_idle:  # nothing is known of it yet, so it waits its turn to be composed
                cue = replace(cue, turn=replace(turns[following], beats=cue.turn.beats))
        beats = [beat for beat in own if beat.turn == number]
        if picker := next((b.entity for b in beats if _picks_up(b, entity.id)), None):
            lying, cue = _split_as_it_is_picked_up(cue, entity.id, picker)
            found[-1:] = [replace(found[-1], end=lying.end) if found else lying]
            found.append(cue)
        elif giver := next((b.entity for b in beats if _sets_down(b, entity.id)), None):
            found += _split_as_it_is_set_down(cue, entity.id, giver)
        else:
            found += _split_as_it_changes_hands(cue, entity.id, beats)
    return tuple(found)


def _first_turns(entity: Entity, own: list[Beat], count: int, is_present: bool) -> list[int]:
    """The turns in which an entity begins a span."""
    acts = [b for b in own if b.entity == entity.id and b.verb not in VERBS["lasting"]]
    is_handled = [
        b for b in own if b.partner == entity.id and (handles(b) or b.verb in VERBS["changing"])
    ]
    is_roused = any(b.partner == entity.id and (b.speech or pursues(b)) for b in own)
    is_someone = bool(acts or entity.kind) or is_roused
    turns = {beat.turn for beat in (own if is_someone else is_handled)}
    turns |= {beat.turn + 1 for beat in acts if beat.verb != "leave"}
    turns |= {turn for _, turn in entity.onsets}
    entries = [beat.turn for beat in acts if beat.verb == "enter"]
    arrival = acts[0].turn if entries and entries[0] == acts[0].turn else 0
    if own and own[0] in is_handled and own[0].verb in VERBS["bringing"]:
        arrival = own[0].turn  # it was not lying about before someone produced it
    if is_present:
        arrival = 0
    return sorted(turn for turn in turns | {arrival} if arrival <= turn < count)


def _picks_up(beat: Beat, thing: str) -> bool:
    return (beat.verb, beat.relation, beat.partner) == ("pick", "", thing)


def _sets_down(beat: Beat, thing: str) -> bool:
    return beat.verb in VERBS["setting_down"] and (beat.relation, beat.partner) == ("", thing)


def _split_as_it_is_picked_up(cue: Cue, thing: str, picker: str) -> tuple[Cue, Cue]:
    """It lies beside whoever wants it until they have reached down."""
    turn = cue.turn
    grasped = turn.at(VERBS["reached"])
    beside = Beat(picker, "look", "at", thing)
    waiting = tuple(beside if _picks_up(beat, thing) else beat for beat in turn.beats)
    return Cue(cue.start, grasped, replace(turn, beats=waiting)), replace(cue, start=grasped)


def _split_as_it_is_set_down(cue: Cue, thing: str, holder: str) -> tuple[Cue, Cue]:
    """It is in the hand, and then where the caption puts it or else beside whoever held it."""
    turn = cue.turn
    let_go = turn.at(VERBS["reached"])
    rest = tuple(beat for beat in turn.beats if not _sets_down(beat, thing))
    if not any(beat.entity == thing and beat.partner for beat in rest):
        rest = (*rest, Beat(thing, "", "next to", holder))
    held = Cue(cue.start, let_go, _held_by(holder, thing, turn))
    return held, Cue(let_go, cue.end, replace(turn, beats=rest))


def _split_as_it_changes_hands(cue: Cue, thing: str, beats: list[Beat]) -> Iterator[Cue]:
    """A thrown ball is in a hand, then in the air, then in another hand."""
    passes = [b for b in beats if b.partner == thing and handles(b) and b.verb in PASSING]
    if not passes:
        yield cue
        return
    turn, passing = cue.turn, min(passes, key=lambda beat: beat.verb == "catch")
    released, received = (turn.at(PASSING[passing.verb][it]) for it in ("released", "received"))
    receiver = receiver_of(passing, turn.beats)
    if released == received and receiver is None:  # given to nobody in particular
        yield cue
        return
    if released > turn.start:
        yield Cue(cue.start, released, _held_by(passing.entity, thing, turn))
    if released < received:
        begins = released if released > turn.start else cue.start
        yield Cue(begins, received if receiver else cue.end, turn)
    if receiver:
        yield Cue(received, cue.end, _held_by(receiver, thing, turn))


def _held_by(holder: str, thing: str, turn: Turn) -> Turn:
    others = (beat for beat in turn.beats if thing not in (beat.entity, beat.partner))
    return replace(turn, beats=(*others, Beat(holder, "hold", "", thing)))
