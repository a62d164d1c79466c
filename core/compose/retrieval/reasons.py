"""Says in plain words why each candidate ranks where it does, from the keys that sorted them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.compose.proposal import BackgroundCandidate, Candidate, Score
from core.compose.retrieval.own_segments import Precedence
from core.compose.retrieval.variants import Casting
from core.compose.retrieval.vocabulary import Meaning
from core.library.library import Library
from core.scene.placement import Pick

BEST = "Comes first: it is the best match for the words and the scene."
SEARCHED = "Found by your search."
SIMILAR = "Found because it is like the present one."

_BACKGROUND_FAULTS = {
    "has_place": "is not the place that the words name",
    "is_own_place": "is not one of your own pictures",
    "has_condition": "lacks the weather or the time of day that the words ask for",
    "is_called_for": "is your own picture, and the words do not ask for it",
    "is_mentioned": "is not mentioned in the words",
    "is_on_side": "is not where these things belong, indoors or out",
    "is_plain": "has night, rain or snow that the words do not ask for",
}


class Merit(NamedTuple):
    """What puts one segment before another, the weightiest first."""

    has_label: bool
    suits: bool  # it faces the way that it must, and is nobody's double
    precedence: Precedence  # of the user's own segments
    is_whole: bool  # it is no scrap
    is_lively: bool  # it is not the bare picture of a drawing that can move its limbs
    sits_well: bool  # whoever sits on the ground neither gets up nor has a stool
    completeness: int  # less than 0 by the number of words that it leaves out
    faces_well: bool  # a segment of the user's faces as a drawn one would
    score: float  # less a little for each like it in its group


class BackgroundMerit(NamedTuple):
    """What puts one background before another whatever their scores, the weightiest first."""

    has_place: bool = False
    is_own_place: bool = False
    is_mentioned: bool = False  # the user's, as in "on the grass", which names no setting
    is_called_for: bool = False  # the user's needs its words, and any other may fill an open place
    has_condition: bool = False
    is_on_side: bool = False  # a table can stand on grass, but no tree on a carpet
    is_plain: bool = False  # it has no night, rain or snow that the story does not call for


class SegmentReasons(NamedTuple):
    """Explains one step's ranking. `merit` and `pins_kept` are the keys that it was sorted by."""

    library: Library
    meaning: Meaning
    casting: Casting
    merit: Callable[[Candidate], Merit]
    pins_kept: Callable[[Pick], int]

    def of(self, ranked: Sequence[Candidate]) -> list[str]:
        """A sentence for each candidate."""
        faults = [self._fault(candidate, ranked[0]) for candidate in ranked[1:]]
        return _sentences([candidate.score for candidate in ranked], faults)

    def _fault(self, candidate: Candidate, first: Candidate) -> str:
        """The weightiest way in which a candidate falls short of the first."""
        pick, merit = candidate.pick, self.merit(candidate)
        if self.pins_kept(pick) < self.pins_kept(first.pick):
            return "is not what you pinned"
        match _deciding_key(merit, self.merit(first)):
            case "has_label" if self.meaning.label in self.library.record(pick).labels:
                return f'is a kind of "{self.meaning.label}" that the words do not ask for'
            case "has_label":
                return f'is not labelled "{self.meaning.label}"'
            case "suits" if self.casting.faces_as_it_must(pick):
                return "would look just like someone else in the story"
            case "suits" | "faces_well":
                return "faces the wrong way"
            case "precedence" if merit.precedence is Precedence.SOMEBODY_ELSE:
                return "is your picture of someone else"
            case "precedence" | "is_whole" if self.library.record(pick).is_scrap:
                return "is tiny or mostly hidden"
            case "precedence":
                return "is not your own picture for this word"
            case "is_lively":
                return "does not move its limbs"
            case "sits_well":
                return "does not sit on the ground"
            case "completeness":
                return self._wording_fault(pick, first.pick)
        if candidate.score.total > first.score.total:
            return "is too like the others in its group"
        if _loses_on_words(candidate.score, first.score):
            return self._wording_fault(pick, first.pick)
        return _fit_fault(
            candidate.score, first.score, "suits this spot less well, in pose or facing"
        )

    def _wording_fault(self, pick: Pick, first: Pick) -> str:
        record, best = self.library.record(pick), self.library.record(first)
        verbs, adjectives = self.meaning.verbs, self.meaning.adjectives
        asked = (*verbs, *(word for word in adjectives if word in best.adjectives))
        lost = set(self.library.words(first)).difference(self.library.words(pick))
        if missing := next((word for word in asked if word in lost), None):
            return f'does not show "{missing}"'
        for synonyms in record.verbs:
            is_new = synonyms not in best.verbs and synonyms[0] != "stand"
            if is_new and set(synonyms).isdisjoint(verbs):
                return f'shows "{synonyms[0]}", which the words do not ask for'
        if record.subject != best.subject:
            return f'is a less usual picture for "{self.meaning.label}"'
        return "matches the words less well"


def background_reasons(
    ranked: Sequence[BackgroundCandidate], merits: Sequence[BackgroundMerit]
) -> list[str]:
    """A sentence for each background, given the merit of each."""
    scores = [candidate.score for candidate in ranked]

    def fault(score: Score, merit: BackgroundMerit) -> str:
        if key := _deciding_key(merit, merits[0]):
            return _BACKGROUND_FAULTS[key]
        if score.total > scores[0].total:
            return "was passed over by chance, for another take"
        if _loses_on_words(score, scores[0]):
            return "matches the words less well"
        return _fit_fault(score, scores[0], "suits what happens less well")

    return _sentences(scores, list(map(fault, scores[1:], merits[1:])))


def _deciding_key(merit: Merit | BackgroundMerit, best: Merit | BackgroundMerit) -> str | None:
    """The name of the first field in which two merits differ."""
    fields = zip(merit._fields, merit, best, strict=True)
    return next((name for name, own, other in fields if own != other), None)


def _loses_on_words(score: Score, best: Score) -> bool:
    return best.words - score.words > max(best.fit - score.fit, 0)


def _fit_fault(score: Score, best: Score, fault: str) -> str:
    """The fault, unless the scores are the same to the two places that are shown."""
    return "is very nearly as good" if round(score.total, 2) == round(best.total, 2) else fault


def _sentences(scores: Sequence[Score], faults: Sequence[str]) -> list[str]:
    """`faults` are those of all but the first, which says why it beats a higher score."""
    if not scores:
        return []
    stronger = (
        f"Comes first: number {number} scores more, but {fault}."
        for number, (score, fault) in enumerate(zip(scores[1:], faults, strict=True), start=2)
        if round(score.total, 2) > round(scores[0].total, 2)
    )
    return [next(stronger, BEST), *(f"Comes after number 1: it {fault}." for fault in faults)]
