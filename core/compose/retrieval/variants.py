"""Chooses a retrieved segment's variant: who exactly it is, and its design, colour and mood."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b

from core.compose.retrieval.facing import faces, facing_of
from core.compose.retrieval.looks import LookChoice, LookMerit
from core.compose.retrieval.manner import manner_for
from core.compose.retrieval.poses import PoseChoice
from core.compose.retrieval.vocabulary import Meaning
from core.compose.revision.looks import retold_pick
from core.library.acts import act_for, can_act
from core.library.library import Library
from core.library.segment import Aspect, Record
from core.scene.camera import GROUND_LINE
from core.scene.placement import Pick, Pin, Span, Track, Variant
from core.scene.role import Role
from core.scene.scene import Scene, Step
from core.story.design import FEATURES, Design, combined, has_wheelchair
from core.story.looks import STYLES, design_of
from core.story.story import Notice

_PINNED_BY: dict[Aspect, Pin] = {"colour": Pin.COLOUR, "mood": Pin.MOOD, "costume": Pin.COSTUME}
_COATS = ("brown", "black", "white", "grey", "orange")  # what tells Rex from Fido
_SIT = "sit"


class Casting:
    """The variants for one step, whichever segment is picked. `cast` is that of the film."""

    def __init__(
        self,
        library: Library,
        scene: Scene,
        step: Step,
        meaning: Meaning,
        poses: PoseChoice,
        track: Track,
        seed: int,
        cast: Sequence[Role] = (),
    ) -> None:
        entity = scene.per_individual.entity(step.entity)
        self._library = library
        self._present = scene.span(step)
        self._previous = scene.previous(step)
        self._facing = facing_of(scene, library, step, track)
        self._acts = poses.still_acts
        self._words = (meaning.label, *meaning.adjectives)
        lasting = scene.plan.story.by_id[scene.reading.entity(step.entity).id].adjectives
        self._told, self._entity = design_of(lasting), step.entity
        self._feelings = (scene.cues[step].cue.mood, *meaning.verbs, *lasting)
        self._is_named = entity.kind is not None
        self._lot = _lot(entity.noun, seed)  # a name keeps its look
        self._verbs = meaning.verbs
        self._travels_on_ground = len(track.keys) > 1 and track.keys[-1].y >= GROUND_LINE
        self._sits_on_the_ground = _SIT in poses.words and _is_on_open_ground(scene, step, track)
        self._variants: dict[str, Variant] = {}

        key = entity.names[0].casefold()
        played = {role.key: role for role in cast if role.subject in library.subjects}
        role = played.pop(key, None)
        role = role and _retold_role(role, self._told, library)
        self._role = None if self._present and Pin.CHARACTER in self._present.pins else role
        self._looks = LookChoice.of(library, scene, step.entity, self._words, [*played.values()])
        others = [p for p in scene.placements if p.entity != step.entity]
        picks = [span.pick for placed in others for span in placed.spans]
        self._on_stage = {_who(library.record(pick), pick.variant) for pick in picks}
        fellows = (
            other
            for other in others
            if scene.per_individual.entity(other.entity).noun == entity.noun
        )
        self._fellows = [library.record(each.spans[0].pick) for each in fellows if each.spans]
        self._label = meaning.label
        self._taken = self._on_stage | {
            _who(library.subjects[role.subject][0], role.variant)
            for role in played.values()
            if role.subject
        }

    @property
    def subject(self) -> str | None:
        """The one that the film has cast, unless the user has chosen another for this scene."""
        return self._role.subject if self._role else None

    def suits(self, pick: Pick) -> bool:
        """False if it would be another's double, face the wrong way, or leave its wheelchair."""
        record = self._library.record(pick)
        if not (self.faces_as_it_must(pick) and record.can_be_done_in(self._design)):
            return False
        if not ((self._is_named or record.is_own) and record.is_character):
            return True
        return _who(record, self._lasting(record)) not in self._taken

    def faces_as_it_must(self, pick: Pick) -> bool:
        return self._facing is None or faces(pick, self._library.record(pick), self._facing)

    def sits_well(self, record: Record) -> bool:
        """False if it would stand or be drawn on a stool, when it is to sit on the ground."""
        if not self._sits_on_the_ground or has_wheelchair(self._design):
            return True
        return not record.needs_seat and any(_SIT in synonyms for synonyms in record.verbs)

    def notices(self, pick: Pick) -> tuple[Notice, ...]:
        """A warning for each garment or the like that the story tells and a pick cannot wear."""
        wearable = self._library.dressed(pick, self._told).variant.design
        return tuple(
            Notice(
                f'"{STYLES[piece.part][piece.style][0]}" cannot be drawn on this picture.',
                self._entity,
            )
            for piece in self._told
            if piece.is_worn and piece not in wearable and piece.part not in FEATURES
        )

    def repeats(self, record: Record) -> int:
        """How many like it are there already, where the noun is a kind such as "children"."""
        if self._label in record.nouns or not record.is_character:
            return 0
        return sum(each.subject == record.subject for each in self._fellows)

    def variant(self, record: Record) -> Variant:
        return replace(self._lasting(record), manner=manner_for(record, self._verbs))

    def act(self, record: Record) -> str | None:
        if self._present and Pin.ACTION in self._present.pins and can_act(record):
            return self._present.pick.act
        return act_for(record, self._acts, self._travels_on_ground)

    def _lasting(self, record: Record) -> Variant:
        """The part of the variant that all of a subject's segments share."""
        if record.subject not in self._variants:
            look, colour = self._look(record), self._value(record, "colour")
            design = self._settled_design
            if design is None:
                design = self._looks.with_the_skin(self._design, record, look)
            dressed = self._library.dressed(Pick(record.id), design).variant
            self._variants[record.subject] = replace(
                dressed,
                look=look,
                colour=colour if colour or self._source("colour") else dressed.colour,
                mood=self._mood(record),
                costume=self._value(record, "costume"),
            )
        return self._variants[record.subject]

    @cached_property
    def _settled_design(self) -> Design | None:
        """That of the span before, of a pinned character or of the role, if there is one."""
        is_pinned = self._present and Pin.CHARACTER in self._present.pins
        if source := self._previous or (self._present if is_pinned else None):
            return source.pick.variant.design
        return self._role.variant.design if self._role else None

    @cached_property
    def _design(self) -> Design:
        if self._settled_design is not None:
            return self._settled_design
        return combined(self._told, self._present.pick.variant.design if self._present else ())

    def _mood(self, record: Record) -> str | None:
        """The plan's, or that of what it does, unless the user has chosen one."""
        offered = record.offers.get("mood", {})
        is_pinned = any(each and Pin.MOOD in each.pins for each in (self._present, self._previous))
        return self._kept(record, "mood") if is_pinned else _asked_for(self._feelings, offered)

    def _kept(self, record: Record, aspect: Aspect) -> str | None:
        source = self._source(aspect)
        kept: str | None = getattr(source.pick.variant, aspect) if source else None
        return kept if kept in record.offers.get(aspect, {}) else None

    def _source(self, aspect: Aspect) -> Span | None:
        """The span that has settled an aspect: this one if it is pinned, else the one before."""
        is_pinned = self._present and _PINNED_BY[aspect] in self._present.pins
        return self._present if is_pinned else self._previous

    def _value(self, record: Record, aspect: Aspect) -> str | None:
        offered = record.offers.get(aspect, {})
        if self._source(aspect):
            return self._kept(record, aspect)
        # A plain "man" is a man, even if some costume can also be called that.
        asked = (word for word in self._words if word not in record.nouns)
        if said := _asked_for(asked, offered):
            return said
        if self._role and self._role.subject == record.subject:
            kept: str | None = getattr(self._role.variant, aspect)
            return kept if kept in offered else None
        return self._coat(record) if aspect == "colour" else None

    def _coat(self, record: Record) -> str | None:
        """What has no looks, but a name of its own, takes a colour of its own."""
        has_looks = record.is_character or "look" in record.offers
        if not self._is_named or has_looks or _who(record, Variant()) not in self._taken:
            return None
        offered = (coat for coat in _COATS if coat in record.offers.get("colour", ()))
        return next((each for each in offered if (record.subject, each) not in self._taken), None)

    def _look(self, record: Record) -> str | None:
        """One that is nobody else's and suits the words: the present one, if that does as well."""
        offered = record.offers.get("look", {})
        if not offered:
            return None
        if self._role and self._role.subject == record.subject and self._previous is None:
            return self._role.variant.look if self._role.variant.look in offered else None
        looks = list(offered)
        first = self._lot % len(looks) if record.is_character else 0  # an animal's usual look
        looks = looks[first:] + looks[:first]
        same, present = self._previous or self._present, None
        if same and self._library.record(same.pick).subject == record.subject:
            look = same.pick.variant.look
            if look is None or same is self._previous or Pin.CHARACTER in same.pins:
                return look
            looks.insert(0, present := look)
        # Two builds in one look are two characters, but they could be taken for each other.
        on_stage, in_film = ({look for _, look in each} for each in (self._on_stage, self._taken))

        def merit(look: str) -> tuple[bool, bool, bool, LookMerit, bool]:
            is_free = (record.subject, look) not in self._taken
            own = self._looks.merit(record, look)
            if not record.is_character:  # a cat is not taken for a dog, whatever their looks
                return is_free, True, False, own, True
            stays = look == present and self._looks.is_enough(record, look)
            return is_free, look not in on_stage, stays, own, look not in in_film

        return max(looks, key=merit)


def _is_on_open_ground(scene: Scene, step: Step, track: Track) -> bool:
    """Whether a story has it out of doors, and on nothing."""
    story, spot = scene.plan.story, scene.cues[step].cue.spot
    place = story.by_id.get(scene.plan.opening.place)
    is_outdoors = place is not None and not place.is_indoors
    is_borne = track.attachment or (spot and spot.is_attached)
    return story.is_narrated and is_outdoors and not is_borne


def _asked_for(words: Iterable[str], offered: Mapping[str, Collection[str]]) -> str | None:
    return next((each for word in words for each in offered if word in offered[each]), None)


def _who(record: Record, variant: Variant) -> tuple[str, str | None]:
    """What a viewer knows it by: its subject, with its look if it has one, else its colour."""
    if record.is_character or "look" in record.offers:
        return record.subject, variant.look or record.usual.look
    return record.subject, variant.colour or record.usual.colour


def _lot(noun: str, seed: int) -> int:
    return int.from_bytes(blake2b(f"{noun} {seed}".encode(errors="replace")).digest()[:4])


def _retold_role(role: Role, told: Design, library: Library) -> Role:
    """The role with whatever this scene's words say of its looks that is new."""
    pick = Pick(library.subjects[role.subject or ""][0].id, role.variant)
    return replace(role, variant=retold_pick(library, pick, role.told, told).variant)
