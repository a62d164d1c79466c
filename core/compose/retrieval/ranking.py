"""Ranks the segments that could fill one step."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.compose.proposal import Candidate, Score
from core.compose.retrieval.own_segments import Own
from core.compose.retrieval.reasons import SEARCHED, SIMILAR, Merit, SegmentReasons
from core.compose.retrieval.variants import Casting
from core.compose.retrieval.vocabulary import Meaning
from core.compose.retrieval.word_match import WordMatch
from core.language.encoder import Vectors
from core.library.library import Library
from core.library.segment import Record
from core.library.vectors.index import SegmentIndex
from core.scene.placement import Pick, Pin, Span
from core.story.story import Notice

_SHORTLIST = 120  # how many are taken from the index on the learned score alone
_REPETITION = 0.07  # what a candidate loses for each better one of its subject, or of its action
_SAMENESS = 0.04  # and for each of a group that has its subject, so that children are not all girls


@dataclass(frozen=True)
class Retrieval:
    """One step's query, and the several lists that can be had from it."""

    library: Library
    index: SegmentIndex
    query: Vectors
    own: Own
    meaning: Meaning
    words: WordMatch | None  # None searches on the learned score alone
    casting: Casting
    present: Span | None
    same_subject: Span | None  # whose subject it must show, as a later span must the one before

    def best(self, count: int) -> tuple[Candidate, ...]:
        """First what honours the pins, then what has the label, the user's own before others."""
        before = self.same_subject and self.library.record(self.same_subject.pick).subject
        if subject := before or self.casting.subject:
            same = self.library.actions(subject)
            fits = self.index.rank(self.query, [record.id for record in same])
            return self._chosen(fits, {record.id for record in same}, count)
        labelled = self.meaning.records if self.words else ()
        pinned = self._pinned_records()
        is_chosen = self.present and Pin.CHARACTER in self.present.pins
        if self.words and not labelled and not is_chosen:
            return ()
        fits = self.index.rank(
            self.query, {each.id for each in (*labelled, *pinned, *self.own.wordless)}
        )
        fits |= self.index.nearest(self.query, _SHORTLIST)
        return self._chosen(fits, {record.id for record in labelled}, count)

    def notices(self, candidates: tuple[Candidate, ...]) -> tuple[Notice, ...]:
        """What the user should know, if the first of these is taken."""
        if self.casting.subject not in (None, *(record.subject for record in self.meaning.records)):
            return ()  # the user's own casting stands in for nothing
        if not (candidates and self.words):
            return self.meaning.notices
        first = candidates[0].pick
        return self.meaning.notices + self.words.notices(first) + self.casting.notices(first)

    def named(self, records: Iterable[Record], count: int) -> tuple[Candidate, ...]:
        """These segments in this order, each facing the way that fits best."""
        order = [record.id for record in records]
        worst_first = reversed(self.index.rank(self.query, order).items())
        best_way = {pick.segment: (pick, fit) for pick, fit in worst_first}
        found = self._dressed(self._scored(dict(best_way[each] for each in order[:count])))
        return tuple(replace(candidate, reason=SEARCHED) for candidate in found)

    def similar(self, pick: Pick, count: int) -> tuple[Candidate, ...]:
        """The segments whose embeddings are nearest to this one's."""
        pick = replace(pick, segment=self.library.record(pick).id)
        alike = self.index.nearest(self.index.embedding(pick), 2 * count + 2)
        others = [other for other in alike if other.segment != pick.segment][:count]
        fits = self.index.rank(self.query, {other.segment for other in others})
        found = self._dressed(self._scored({other: fits[other] for other in others}))
        return tuple(replace(candidate, reason=SIMILAR) for candidate in found)

    def _chosen(
        self, fits: Mapping[Pick, float], has_label: set[str], count: int
    ) -> tuple[Candidate, ...]:
        def merit(candidate: Candidate) -> Merit:
            pick, record = candidate.pick, self.library.record(candidate.pick)
            return Merit(
                pick.segment in has_label,
                self.casting.suits(pick),
                self.own.precedence(record),
                not record.is_scrap,
                record.id not in self.library.rigged,
                self.casting.sits_well(record),
                -self.words.omissions(record) if self.words else 0,
                not self.own.faces_away(pick),
                candidate.score.total - _SAMENESS * self.casting.repeats(record),
            )

        ranked = sorted(self._scored(fits), key=merit, reverse=True)
        # Only the first is bound by the pins: the others are there to be swapped in.
        every_pin = self._pins_kept(self.present.pick) if self.present else 0
        faithful = (each for each in ranked if self._pins_kept(each.pick) == every_pin)
        first = next(faithful, None) or max(ranked, key=lambda each: self._pins_kept(each.pick))
        ranked.sort(key=lambda candidate: candidate is not first)
        shown = self._dressed(self._diverse(ranked, has_label, count))
        reasons = SegmentReasons(self.library, self.meaning, self.casting, merit, self._pins_kept)
        explained = zip(shown, reasons.of(shown), strict=True)
        return tuple(replace(candidate, reason=reason) for candidate, reason in explained)

    def _scored(self, fits: Mapping[Pick, float]) -> list[Candidate]:
        segments = {pick.segment: self.library.record(pick) for pick in fits}
        words = {
            each: self.words(record) if self.words else 0.0 for each, record in segments.items()
        }
        return [
            Candidate(pick, Score(min(max(fit, 0), 1) / 2, words[pick.segment] / 2))
            for pick, fit in fits.items()
        ]

    def _pinned_records(self) -> list[Record]:
        if self.present is None:
            return []
        record = self.library.record(self.present.pick)
        return (
            self.library.actions(record.subject) if Pin.CHARACTER in self.present.pins else [record]
        )

    def _pins_kept(self, pick: Pick) -> int:
        """How many pins a pick honours. The character counts for more than the others together."""
        if self.present is None or not self.present.pins:
            return 0
        held, library = self.present.pick, self.library
        kept = {
            Pin.CHARACTER: 4 * (library.record(pick).subject == library.record(held).subject),
            Pin.ACTION: library.record(pick).action == library.record(held).action,
            Pin.FACING: library.facing(pick) == library.facing(held),
        }
        return sum(kept.get(pin, 0) for pin in self.present.pins)

    def _diverse(self, ranked: list[Candidate], has_label: set[str], count: int) -> list[Candidate]:
        """The first, then others that are good and also unlike those already taken."""
        if count == 1:
            return ranked[:1]
        labelled = [each for each in ranked[1:] if each.pick.segment in has_label][:_SHORTLIST]
        unlabelled = [each for each in ranked[1:] if each.pick.segment not in has_label][
            :_SHORTLIST
        ]
        wordless = [each for each in ranked[1:] if not self.library.record(each.pick).nouns]
        pool = list(dict.fromkeys([ranked[0], *wordless[:1], *labelled, *unlabelled]))
        records = [self.library.record(candidate.pick) for candidate in pool]
        subjects = np.array([record.subject for record in records])
        actions = np.array([record.action or record.id for record in records])
        worth = np.array([candidate.score.total for candidate in pool])
        if wordless:  # no word can speak for it, so the best of these is always offered
            worth[1] = np.inf
        taken = [0]
        while len(taken) < min(count, len(pool)):
            last = taken[-1]
            worth -= _REPETITION * (subjects == subjects[last])
            worth -= _REPETITION * (actions == actions[last])
            worth[last] = -np.inf
            taken.append(int(worth.argmax()))
        return [
            pool[0],
            *sorted((pool[each] for each in taken[1:]), key=lambda each: -each.score.total),
        ]

    def _dressed(self, candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
        return tuple(replace(each, pick=self._in_variant(each.pick)) for each in candidates)

    def _in_variant(self, pick: Pick) -> Pick:
        record = self.library.record(pick)
        if self.present and Pin.FACING in self.present.pins and not record.facing:
            pick = replace(pick, mirrored=self.present.pick.mirrored)
        return replace(pick, variant=self.casting.variant(record), act=self.casting.act(record))
