"""The user's own segments, which come before the starter world's when they are called for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache

from core.compose.retrieval.vocabulary import SOMEBODY, Meaning
from core.language.encoder import Vectors
from core.library.library import Library
from core.library.segment import Facing, Record
from core.library.vectors.index import Rows, SegmentIndex
from core.scene.placement import Pick
from core.scene.reading import SceneEntity
from core.scene.scene import Scene

_SHORTLIST = 40  # picks for each word, so that a step costs the same however large the library


class Precedence(IntEnum):
    """Where a segment stands beside the starter world's, whatever its score."""

    SOMEBODY_ELSE = -2
    SCRAP = -1  # tiny or mostly hidden, and the user has not given it the word
    NONE = 0
    CALLED_SCRAP = 1  # the user has given it the word, so only a whole one of theirs is better
    STRAY_WORD = 2  # it has the word, but most clips of its subject have another
    CALLED_FOR = 3


class Shelves:
    """The index's rows for each kind of question that is asked about the user's segments."""

    def __init__(self, library: Library, index: SegmentIndex) -> None:
        self.library = library
        self.index = index
        self.labelled = lru_cache(maxsize=4096)(self._labelled)
        self.goes_by = lru_cache(maxsize=4096)(self._goes_by)
        self.facing_a_way = lru_cache(maxsize=1024)(self._facing_a_way)

    @cached_property
    def unlabelled(self) -> Rows:
        return self._rows(self.library.own, lambda record: not record.nouns)

    def _labelled(self, label: str, word: str | None) -> Rows:
        def suits(record: Record) -> bool:
            has_word = word is None or word in record.adjectives or (word,) in record.verbs
            return record.is_own and has_word

        records = list(filter(suits, self.library.labelled(label)))
        has_whole = not all(record.is_scrap for record in records)  # scraps must not crowd it out
        return self._rows(records, lambda record: not (has_whole and record.is_scrap))

    def _goes_by(self, subject: str, label: str) -> bool:
        """Whether at least half of a subject's labelled segments have a noun."""
        votes = [label in each.nouns for each in self.library.actions(subject) if each.nouns]
        return 2 * sum(votes) >= len(votes)

    def _facing_a_way(self, label: str) -> Rows:
        """Of the starter world, whose facing the retriever has learned to see."""
        return self._rows(
            self.library.labelled(label), lambda each: not each.is_own and bool(each.facing)
        )

    def _rows(self, records: Iterable[Record], keep: Callable[[Record], bool]) -> Rows:
        return self.index.rows(record.id for record in records if keep(record))


@dataclass(frozen=True)
class Own:
    """What the user's segments have to offer one step."""

    shelves: Shelves
    query: Vectors
    scene: Scene
    entity: SceneEntity
    asked: Meaning
    labels: bool  # whether their words may be seen

    @cached_property
    def meaning(self) -> Meaning:
        """With those of its label that fit best, and the best with each of its other words."""
        asked = self.asked
        if not (self.labels and asked.records and self.shelves.library.own):
            return asked
        words = (None, *asked.verbs, *asked.adjectives)
        found = (
            each for word in words for each in self._best(self.shelves.labelled(asked.label, word))
        )
        return replace(asked, records=tuple(dict.fromkeys((*asked.records, *found))))

    @property
    def wordless(self) -> list[Record]:
        """Those that only the learned score can speak for."""
        return self._best(self.shelves.unlabelled)

    def precedence(self, record: Record) -> Precedence:
        """Whoever has a name is somebody else to every other word: "a dog" is not Rex."""
        label, is_shown = self.asked.label, record.subject in self._spoken_for
        if not record.is_own:
            return Precedence.NONE
        if not self.labels:
            return Precedence.SOMEBODY_ELSE if is_shown else Precedence.NONE
        if record.name:
            return _called_for(record) if record.name == label else Precedence.SOMEBODY_ELSE
        if is_shown and (record.is_character or record.subject in self._shown_as_another):
            return Precedence.SOMEBODY_ELSE
        if label not in record.nouns:
            return Precedence.SCRAP if record.is_scrap else Precedence.NONE
        if record.is_scrap or self.shelves.goes_by(record.subject, label):
            return _called_for(record)
        return Precedence.STRAY_WORD

    def faces_away(self, pick: Pick) -> bool:
        """The retriever cannot tell which way a stranger's picture faces, but its record can."""
        library = self.shelves.library
        is_told = self.labels and library.record(pick).is_own and library.facing(pick)
        return bool(is_told and self._facing and library.facing(pick) != self._facing)

    @cached_property
    def _facing(self) -> Facing | None:
        """The way that the retriever would have a drawn one of its kind face."""
        for label in (self.asked.told or self.asked.label, SOMEBODY):
            for pick in self.shelves.index.nearest(self.query, 1, self.shelves.facing_a_way(label)):
                return self.shelves.library.facing(pick)
        return None

    @cached_property
    def _spoken_for(self) -> frozenset[str]:
        """The subjects that show the other entities."""
        return self._subjects_of(lambda other: other.id != self.entity.id)

    @cached_property
    def _shown_as_another(self) -> frozenset[str]:
        """Those that show another noun. One dog can be all of a pack, but not the cat as well."""
        return self._subjects_of(lambda other: other.common_noun != self.entity.common_noun)

    def _subjects_of(self, keep: Callable[[SceneEntity], bool]) -> frozenset[str]:
        library, entity = self.shelves.library, self.scene.per_individual.entity
        others = (placed for placed in self.scene.placements if keep(entity(placed.entity)))
        spans = (span for placed in others for span in placed.spans)
        return frozenset(library.record(span.pick).subject for span in spans)

    def _best(self, rows: Rows) -> list[Record]:
        picks = self.shelves.index.nearest(self.query, _SHORTLIST, rows)
        return list(dict.fromkeys(map(self.shelves.library.record, picks)))


def _called_for(record: Record) -> Precedence:
    if not record.is_scrap:
        return Precedence.CALLED_FOR
    return Precedence.SCRAP if record.is_suggested else Precedence.CALLED_SCRAP
