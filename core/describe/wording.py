"""Has a captioner say what was seen, and nothing else, in one plain sentence."""

from collections.abc import Sequence

import torch
from torch import Tensor

from core.describe.beam import Sentence, decode
from core.describe.grammar import SHAPES, may_follow, sentence, shape_of
from core.describe.sight import Sighting
from core.describe.words import NOUNS, Part, shipped_words
from core.models.describer.captioner import Captioner

_BEAM = 6
_UNSAID = 3.0  # taken from a sentence's log-probability for each noun that it leaves out
_CERTAINTY = 0.7  # of a noun; at 1 it drowns the language model's sense of what goes with it
_SUBJECT_FIRST = (Part.BEING, Part.THING, Part.PLACE)


def subject_of(sightings: Sequence[Sighting]) -> Sighting:
    """A picture is about whoever is in it, else about its most evident thing."""
    return min(sightings, key=lambda seen: _SUBJECT_FIRST.index(seen.word.part))


def caption(captioner: Captioner, sightings: Sequence[Sighting], verbs: Tensor) -> str:
    """`verbs` is how likely each concept is to be what is done."""
    subject = subject_of(sightings)
    nouns = {seen.concept: seen.word for seen in sightings}
    words = [nouns.get(number, word) for number, word in enumerate(shipped_words())]
    sayable = [it for it, word in enumerate(words) if it in nouns or word.part not in NOUNS]

    def rule(so_far: Sentence) -> Tensor:
        costs = torch.full((len(words) + 1,), -torch.inf)
        said = [words[number] for number in so_far]
        choices = sayable if so_far else [subject.concept]
        costs[[number for number in choices if may_follow(said, words[number])]] = 0
        if shape_of(said) in SHAPES:
            costs[-1] = -_UNSAID * len(nouns.keys() - set(so_far))
        return costs

    # Food looks like "eating" to the encoder, so the picture says only what beings do.
    seen = verbs.clone() if subject.word.part is Part.BEING else torch.zeros_like(verbs)
    seen[list(nouns)] = _CERTAINTY
    numbers = decode(captioner, seen, _BEAM, rule) or (subject.concept,)
    return sentence([words[number] for number in numbers])
