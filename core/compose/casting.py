"""Chooses a retrieved segment's variant: who exactly it is, and its colour, mood and costume."""

from dataclasses import replace
from zlib import crc32

from core.compose.manner import manner_for
from core.compose.vocabulary import SHOWING, Meaning
from core.library.acts import act_for, can_act
from core.library.library import Library
from core.library.segment import Aspect, Record
from core.scene.camera import GROUND_LINE
from core.scene.placement import Pin, Track, Variant
from core.scene.scene import Scene, Step

_PINNED_BY: dict[Aspect, Pin] = {"colour": Pin.COLOUR, "mood": Pin.MOOD, "costume": Pin.COSTUME}


class Casting:
    """The variants for one step, whichever segment is picked."""

    def __init__(
        self, library: Library, scene: Scene, step: Step, meaning: Meaning, track: Track, seed: int
    ) -> None:
        entity = scene.singly.entity(step.entity)
        self._library = library
        self._present = scene.span(step)
        self._previous = scene.previous(step)
        self._words = (meaning.label, *map(_as_offered, meaning.adjectives), *meaning.verbs)
        self._lot = crc32(f"{entity.noun} {seed}".encode(errors="replace"))  # a name keeps its look
        others = [p for p in scene.placements if p.entity != step.entity]
        picks = [span.pick for placed in others for span in placed.spans]
        self._taken = {pick.variant.look or library.record(pick).usual.look for pick in picks}
        self._verbs = meaning.verbs
        self._travels_on_ground = len(track.keys) > 1 and track.keys[-1].y >= GROUND_LINE
        self._variants: dict[str, Variant] = {}

    def variant(self, record: Record) -> Variant:
        if record.subject not in self._variants:
            self._variants[record.subject] = Variant(
                look=self._look(record),
                colour=self._value(record, "colour"),
                mood=self._value(record, "mood"),
                costume=self._value(record, "costume"),
            )
        return replace(self._variants[record.subject], manner=manner_for(record, self._verbs))

    def act(self, record: Record) -> str | None:
        if self._present and Pin.ACTION in self._present.pins and can_act(record):
            return self._present.pick.act
        return act_for(record, self._verbs, self._travels_on_ground)

    def _value(self, record: Record, aspect: Aspect) -> str | None:
        offered = record.offers.get(aspect, {})
        is_pinned = self._present and _PINNED_BY[aspect] in self._present.pins
        if source := self._present if is_pinned else self._previous:
            kept: str | None = getattr(source.pick.variant, aspect)
            return kept if kept in offered else None
        # A plain "man" is a man, even if some costume can also be called that.
        asked = (word for word in self._words if word not in record.nouns)
        return next((value for word in asked for value in offered if word in offered[value]), None)

    def _look(self, record: Record) -> str | None:
        """One that is nobody else's and suits the words: the present one, if that does as well."""
        offered = record.offers.get("look", {})
        if not offered:
            return None
        looks = list(offered)
        first = self._lot % len(looks)
        looks = looks[first:] + looks[:first]
        same = self._previous or self._present
        if same and self._library.record(same.pick).subject == record.subject:
            look = same.pick.variant.look
            if look is None or same is self._previous or Pin.CHARACTER in same.pins:
                return look
            looks.insert(0, look)
        return max(
            looks, key=lambda it: (it not in self._taken, len({*offered[it]} & {*self._words}))
        )


def _as_offered(adjective: str) -> str:
    """Someone with red hair and a beard is offered as "red-haired" and "bearded"."""
    *_, last = words = adjective.split() or [""]
    return "-".join(words).removesuffix("e") + "ed" if last in SHOWING["features"] else adjective
