"""Judges numbered looks by the story's words, a family and the rest of the cast."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.library.library import Library
from core.library.segment import Record
from core.library.wardrobe import LookTraits
from core.scene.placement import Pick, Variant
from core.scene.role import Role
from core.scene.scene import Scene
from core.story.design import Design, Part, Piece, combined, piece_of
from core.story.entity import Entity
from core.story.looks import COLOURS, design_of, words_of
from core.story.nouns import WRONGDOERS

# Whoever is described would be said to have these.
_STRIKING = frozenset({"bald", "bearded", "bespectacled", "moustached", "veiled"})
_SKINS = tuple(COLOURS[Part.SKIN])
_TONES = _SKINS[: _SKINS.index("deep") + 1]  # the natural ones, from the palest to the darkest


class LookMerit(NamedTuple):
    """The earlier a field, the more it counts."""

    fit: int  # how many of the story's words it has
    has_the_skin: bool
    is_plain: bool
    has_its_own_colour: bool  # nobody else wears a top of it
    has_the_family_hair: bool


class _Person(NamedTuple):
    family: str  # or their own name, if they have none yet
    is_a_wrongdoer: bool
    traits: LookTraits


@dataclass(frozen=True)
class LookChoice:
    """What is wanted of one individual's look."""

    library: Library
    words: frozenset[str]
    told: Design
    skins: tuple[str, ...]  # those that it may have, the best first; with none, any
    relatives: tuple[LookTraits, ...]
    others: tuple[LookTraits, ...]

    @classmethod
    def of(
        cls,
        library: Library,
        scene: Scene,
        individual: str,
        words: Collection[str],
        roles: Sequence[Role],
    ) -> "LookChoice":
        """`roles` are the film's others."""
        entity = _told_entity(scene, individual)
        told = design_of(entity.adjectives)
        people = list(_other_people(library, scene, individual, roles))
        relatives = tuple(each.traits for each in people if each.family == entity.family)
        kin = (each for each in scene.plan.story.entities if each.family == entity.family != "")
        skins = (
            piece_of(told, Part.SKIN).colour,
            *(relative.skin for relative in relatives),
            *(piece_of(design_of(each.adjectives), Part.SKIN).colour for each in kin),
        )
        asked = frozenset({*words, *words_of(told)})
        settled = tuple(filter(None, skins))[:1]
        allowed = settled or _fair_skins(_is_a_wrongdoer(entity, scene), people)
        return cls(library, asked, told, allowed, relatives, tuple(each.traits for each in people))

    def merit(self, record: Record, look: str) -> LookMerit:
        labels = record.offers["look"][look]
        fit = len(self.words.intersection(labels))
        if self.told:
            fit -= len(_STRIKING.difference(self.words).intersection(labels))
        traits = _traits_of(self.library, Pick(record.id, Variant(look)))
        if traits is None:
            return LookMerit(fit, True, True, True, True)
        return LookMerit(
            fit,
            traits.skin in self.skins,
            traits.is_plain or bool(piece_of(self.told, Part.HAIR).style),
            all(traits.top != other.top for other in self.others),
            any(traits.hair == relative.hair for relative in self.relatives),
        )

    def is_enough(self, record: Record, look: str) -> bool:
        """Whether no other look has more of the words that a design cannot show."""
        words = self.words.difference(words_of(self.told))
        fits = {each: len(words & {*labels}) for each, labels in record.offers["look"].items()}
        return fits.get(look) == max(fits.values())

    def with_the_skin(self, design: Design, record: Record, look: str | None) -> Design:
        """A design with a skin that it may have, if the look has another."""
        traits = _traits_of(self.library, Pick(record.id, Variant(look, design=design)))
        if traits is None or not self.skins or traits.skin in self.skins:
            return design
        return combined(design, [Piece(Part.SKIN, colour=self.skins[0])])


def _fair_skins(is_a_wrongdoer: bool, others: Sequence[_Person]) -> tuple[str, ...]:
    """Those that leave no wrongdoer darker than anyone else, whoever is cast first."""
    natural = [each for each in others if each.traits.skin in _TONES]
    if is_a_wrongdoer:
        return (min((each.traits.skin for each in natural), key=_TONES.index, default=_TONES[0]),)
    floors = [_TONES.index(each.traits.skin) for each in natural if each.is_a_wrongdoer]
    return _TONES[max(floors) :] if floors else ()


def _is_a_wrongdoer(entity: Entity, scene: Scene) -> bool:
    steals = any(
        (event.actor, event.action) == (entity.id, "steal") for event in scene.plan.story.events
    )
    return steals or entity.is_among(WRONGDOERS) or not WRONGDOERS.isdisjoint(entity.adjectives)


def _other_people(
    library: Library, scene: Scene, individual: str, roles: Sequence[Role]
) -> Iterator[_Person]:
    placed = (each for each in scene.placements if each.entity != individual and each.spans)
    told = ((_told_entity(scene, each.entity), each.spans[0].pick) for each in placed)
    picks = [(each.family or each.name, _is_a_wrongdoer(each, scene), pick) for each, pick in told]
    picks += [
        (
            role.family or role.name,
            role.noun in WRONGDOERS,
            Pick(library.subjects[role.subject][0].id, role.variant),
        )
        for role in roles
        if role.subject
    ]
    for family, is_a_wrongdoer, pick in picks:
        if traits := _traits_of(library, pick):
            yield _Person(family, is_a_wrongdoer, traits)


def _traits_of(library: Library, pick: Pick) -> LookTraits | None:
    """None for any but a person of the starter world."""
    wardrobe = library.wardrobe(pick)
    is_human = "human" in library.record(pick).kinds
    return wardrobe.traits(pick.variant) if wardrobe and is_human else None


def _told_entity(scene: Scene, individual: str) -> Entity:
    return scene.plan.story.by_id[scene.reading.entity(individual).id]
