"""Segments and backgrounds, and what can be asked of them without any network."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from zlib import crc32

from core.errors import CraftError
from core.library.acts import words_of
from core.library.background import Background
from core.library.catalogue import Catalogue
from core.library.entries import item_id
from core.library.label_index import LabelIndex
from core.library.segment import Facing, Record, Segment
from core.library.wardrobe import Wardrobe
from core.scene.placement import Pick
from core.story import looks
from core.story.design import Design

_OPPOSITE: dict[Facing, Facing] = {"left": "right", "right": "left"}


class Library:
    def __init__(self, segments: Iterable[Segment], backgrounds: Iterable[Background]) -> None:
        self.segments = {segment.record.id: segment for segment in segments}
        self.backgrounds = {background.id: background for background in backgrounds}
        self.subjects: dict[str, list[Record]] = defaultdict(list)
        for segment in self.segments.values():
            self.subjects[segment.record.subject].append(segment.record)

    @classmethod
    def of(cls, items: Iterable[Segment | Background]) -> "Library":
        both = list(items)
        segments = (item for item in both if isinstance(item, Segment))
        return cls(segments, (item for item in both if isinstance(item, Background)))

    @property
    def items(self) -> tuple[Segment | Background, ...]:
        return (*self.segments.values(), *self.backgrounds.values())

    def segment(self, segment_id: str) -> Segment:
        if segment := self.find(segment_id):
            return segment
        raise CraftError(f'The library has no segment "{segment_id}".')

    def find(self, segment_id: str) -> Segment | None:
        """A segment, or None. For an action of a drawing that is now stiff, it is the drawing."""
        return self.segments.get(segment_id) or self.segments.get(item_id(segment_id))

    def background(self, background_id: str) -> Background:
        if background_id not in self.backgrounds:
            raise CraftError(f'The library has no background "{background_id}".')
        return self.backgrounds[background_id]

    def record(self, pick: Pick) -> Record:
        return self.segment(pick.segment).record

    def wardrobe(self, pick: Pick) -> Wardrobe | None:
        return self.segment(pick.segment).wardrobe

    def dressed(self, pick: Pick, design: Design) -> Pick:
        """The pick in as much of a design as it can wear, in place of its own."""
        if wardrobe := self.wardrobe(pick):
            return replace(pick, variant=wardrobe.dressed(pick.variant, design))
        return replace(pick, variant=replace(pick.variant, design=()))

    def words(self, pick: Pick) -> tuple[str, ...]:
        """The labels of what is really drawn, with its variant."""
        record = self.record(pick)
        verbs = [verb for synonyms in record.verbs for verb in synonyms]
        added = words_of(pick.act)
        replaced: set[str] = set()
        offers = dict(record.offers)
        if pick.variant.design and (wardrobe := self.wardrobe(pick)):
            del offers["look"]  # whose words may no longer be true
            added += tuple(looks.words_of(wardrobe.worn(pick.variant)))
            replaced.update(looks.only_looks(record.adjectives))
        for aspect, values in offers.items():
            usual = getattr(record.usual, aspect)
            added += values.get(getattr(pick.variant, aspect) or usual, ())
            replaced.update(values.get(usual, ()))
        adjectives = [word for word in record.adjectives if word not in replaced]
        return tuple(dict.fromkeys((*record.nouns, *record.kinds, *verbs, *adjectives, *added)))

    def character(self, pick: Pick) -> str | None:
        """Who a pick shows, or None for a prop or an unnamed animal."""
        record = self.record(pick)
        if record.name or not record.is_character:
            return record.name or None
        look = pick.variant.look or record.usual.look
        pieces = (f"{each.part} {each.style} {each.colour}" for each in pick.variant.design)
        design = pick.variant.design and f"{crc32(','.join(pieces).encode()):08x}"
        return "-".join(filter(None, (record.subject, look, design or None)))

    def facing(self, pick: Pick) -> Facing | None:
        facing = self.record(pick).facing
        return _OPPOSITE[facing] if facing and pick.mirrored else facing

    def actions(self, subject: str) -> list[Record]:
        return list(self.subjects.get(subject, ()))

    def alike(self, pick: Pick) -> list[Record]:
        """The same action by each other subject that is a character."""
        own = self.record(pick)
        alike = self._characters_by_action.get(own.action, ())
        return [record for record in alike if record.subject != own.subject]

    def labelled(self, noun: str) -> list[Record]:
        """The segments that can show exactly this noun."""
        return self._labels.labelled(noun)

    def search(self, text: str, limit: int) -> list[Record]:
        """The plainest matching segment of each subject, best first. No text matches all."""
        found = self._catalogue.search(text) if text.strip() else self.segments
        matches: dict[str, list[Record]] = defaultdict(list)
        for segment_id in found:
            record = self.segments[segment_id].record
            matches[record.subject].append(record)
        # Subjects and segments are listed plainest first, and a whole name beats a longer one.
        plainest = [
            min(records, key=self.subjects[subject].index) for subject, records in matches.items()
        ]
        name = text.lower().strip()
        listed = {subject: place for place, subject in enumerate(self.subjects)}
        named = [record for record in plainest if record.nouns[:1] == (name,)]
        named.sort(key=lambda record: listed[record.subject])
        return list(dict.fromkeys([*named, *plainest]))[:limit]

    @cached_property
    def own(self) -> list[Record]:
        """The segments that are the user's own."""
        return [segment.record for segment in self.segments.values() if segment.record.is_own]

    @cached_property
    def rigged(self) -> frozenset[str]:
        """The ids of the user's pictures that have a skeleton, and so a segment for each action."""
        return frozenset(item_id(record.id) for record in self.own if record.modelled_on)

    @cached_property
    def names(self) -> dict[str, str]:
        """The names that the user has given to segments, each with its noun if it has one."""
        return {record.name: "".join(record.nouns[1:2]) for record in self.own if record.name}

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The user's names, and those of the user's nouns that are unknown and so may be names."""
        return frozenset(self.names).union(
            *(record.nouns[:1] for record in self.own if not record.kinds)
        )

    @cached_property
    def own_places(self) -> frozenset[str]:
        """The nouns of the user's own backgrounds."""
        return frozenset().union(
            *(background.nouns for background in self.backgrounds.values() if background.is_own)
        )

    def prepare(self) -> None:
        """Does now the work that the first `search`, `alike` or `labelled` would wait for."""
        self._catalogue, self._characters_by_action, self._labels  # noqa: B018

    @cached_property
    def _characters_by_action(self) -> dict[str, list[Record]]:
        found = defaultdict(list)
        for record in chain.from_iterable(self.subjects.values()):
            if record.is_character:
                found[record.action].append(record)
        return found

    @cached_property
    def _labels(self) -> LabelIndex:
        return LabelIndex(segment.record for segment in self.segments.values())

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(segment.record for segment in self.segments.values())
