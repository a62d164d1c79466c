"""Who says the words in quotation marks."""

from dataclasses import replace

from core.language import verbs
from core.language.cast import Cast
from core.language.drafts import Draft
from core.language.lexicon import BEINGS, PHRASING
from core.language.words import VERBS, Word


def add_speech(quote: Word, drafts: dict[Word, list[Draft]], cast: Cast) -> None:
    """Gives the words to the nearest verb of speaking, or else to whoever acts nearest.

    `drafts` has the sentence's beats, by the word that gave rise to them.
    """
    speech = cast.caption[quote.start + 1 : quote.end - 1].strip().rstrip(",")
    if not speech:
        return
    acting = [word for word in drafts if word.tag in VERBS and drafts[word]]
    acting.sort(key=lambda word: min(abs(word.start - quote.end), abs(quote.start - word.end)))
    for word in acting:
        if verbs.lemma(word) in PHRASING.speaking:
            first = drafts[word][0]  # '"Hi," she says, "come in"' is one speech
            drafts[word][0] = replace(first, speech=f"{first.speech or ''} {speech}".strip())
            return
    named = [drafts[word][0].member for word in acting] or cast.all_meant(quote.sentence)
    speakers = [each for each in named or cast.last_subjects if each.sort in BEINGS]
    drafts[quote] = [Draft(speaker, "say", speech=speech) for speaker in speakers[:1]]
