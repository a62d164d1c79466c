"""Sorts events into turns, and gives each turn its length."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest

from core.story.actions import action_of, roles_of
from core.story.event import Event, TimeMark
from core.story.plan import Turn
from core.story.world import movers_of

_IMPLIED_PACE = 0.7  # of its action's usual length: what the story skips is not dwelt on
_LETTERS_A_SECOND = 7.0  # words on a thing must be found before they can be read
_SHARES = {TimeMark.MIDDLE: 0.5, TimeMark.END: 0.75}  # of a scene


@dataclass
class _Gathering:
    """Told events that happen together, and for each what must be done first."""

    sentence: int
    least_seconds: float = 0.0
    events: list[Event] = field(default_factory=list)
    preludes: list[list[Event]] = field(default_factory=list)

    @property
    def takes_time(self) -> bool:
        return _seconds(self.events) > 0

    def runs(self) -> list[list[Event]]:
        """The events of each turn. What is simply so at first is so before anyone gets ready."""
        first, *later = *self._preparations(), self.events
        if not later:
            return [first]
        told = zip(self.events, self.preludes, strict=True)
        given = [
            each for each, _ in takewhile(lambda own: not (own[1] or _seconds([own[0]])), told)
        ]
        return [[*given, *first], *later[:-1], self.events[len(given) :]]

    def _preparations(self) -> list[list[Event]]:
        """All get ready at once, unless they would hinder each other."""
        involved = [_changed_by(*prelude) for prelude in self.preludes]
        if sum(map(len, involved)) > len(set().union(*involved)):
            return [[event] for prelude in self.preludes for event in prelude]
        return [[event for event in events if event] for events in zip_longest(*self.preludes)]


class Schedule:
    """A scene's events so far."""

    def __init__(self) -> None:
        self._gatherings = [_Gathering(0)]

    @property
    def is_opening(self) -> bool:
        """Whether nothing has yet been seen to change."""
        return len(self._gatherings) == 1 and not any(self._gatherings[0].preludes)

    @property
    def latest(self) -> list[Event]:
        """The told events that the next may yet join."""
        return self._gatherings[-1].events

    @property
    def events(self) -> Iterator[Event]:
        return (event for gathering in self._gatherings for event in gathering.events)

    def begin_turn(self, sentence: int, least_seconds: float = 0.0) -> None:
        self._gatherings.append(_Gathering(sentence, least_seconds))

    def make_room_for(self, event: Event) -> None:
        """Begins a turn, unless the event can happen during the latest."""
        is_next = action_of(event).seconds > 0 and not event.together
        clashes = _changed_by(event) & _changed_by(*self.latest)
        if self._gatherings[-1].takes_time and (is_next or clashes):
            self.begin_turn(event.sentence)

    def add(self, event: Event, prelude: list[Event]) -> None:
        """`prelude` is done first. If it follows from the latest events, both come after those."""
        changed = _changed_by(*self.latest)
        must_wait = any(changed.intersection(each.participants) for each in prelude)
        if must_wait and self._gatherings[-1].takes_time:
            self.begin_turn(event.sentence)
        self._gatherings[-1].events.append(event)
        self._gatherings[-1].preludes.append(prelude)

    def turns(self) -> tuple[Turn, ...]:
        """A pause follows the last turn of a sentence, and a turn with speech in it or after it."""
        turns = [
            Turn(tuple(run), max(_seconds(run), gathering.least_seconds), gathering.sentence)
            for gathering in self._gatherings
            for run in gathering.runs()
        ]
        turns = _on_time(turns)
        return tuple(
            replace(turn, rests=turn.sentence != later.sentence or _has_speech(turn, later))
            for turn, later in zip(turns, [*turns[1:], Turn(sentence=-1)], strict=True)
        )


def _changed_by(*events: Event) -> set[str]:
    """Those whom events move or change. Two events that share one cannot happen at once."""
    changed: set[str | None] = set()
    for event in events:
        roles = roles_of(event)
        changed.update(movers_of(event))
        for subject, predicate, argument in action_of(event).effects:
            if argument != "quality":
                changed.add(roles[argument if predicate in ("holds", "wears") else subject])
    return set(filter(None, changed))


def _seconds(events: list[Event]) -> float:
    lengths = (action_of(each).seconds * (_IMPLIED_PACE if each.implied else 1) for each in events)
    reading = (len(each.lettering) / _LETTERS_A_SECOND for each in events)
    return max((*lengths, *reading), default=0.0)


def _has_speech(*turns: Turn) -> bool:
    return any(event.speech for turn in turns for event in turn.events)


def _on_time(turns: list[Turn]) -> list[Turn]:
    """With a wait before or after the last event that has a time mark, so that it comes then."""
    marked = [
        (number, event, _SHARES[event.when])
        for number, turn in enumerate(turns)
        for event in turn.events
        if event.when in _SHARES
    ]
    if not marked:
        return turns
    number, event, share = marked[-1]
    action = action_of(event)
    elapsed = 0.0 if action.is_journey or not action.effects else (action.at + action.until) / 2
    before = sum(turn.seconds for turn in turns[:number]) + elapsed * turns[number].seconds
    after = sum(turn.seconds for turn in turns) - before
    if (early_by := after * share / (1 - share) - before) > 0:
        return [*_with_wait(turns[:number], early_by), *turns[number:]]
    if event.when is TimeMark.END:
        return turns
    return _with_wait(turns, before * (1 - share) / share - after)


def _with_wait(turns: list[Turn], seconds: float) -> list[Turn]:
    """What can go on does so for longer. Otherwise an empty turn follows."""
    if not turns:
        return [Turn(seconds=seconds)]
    *earlier, last = turns
    actions = map(action_of, last.events)
    if all(action.is_sustained or not action.seconds for action in actions):
        return [*earlier, replace(last, seconds=last.seconds + seconds)]
    return [*turns, Turn(seconds=seconds, sentence=last.sentence)]
