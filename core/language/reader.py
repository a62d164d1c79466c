"""Turns a caption into a reading. docs/reader.md says how."""

from dataclasses import replace
from pathlib import Path

from core.errors import CraftError
from core.language.beats import beats_of
from core.language.cast import Cast
from core.language.descriptions import describe
from core.language.drafts import without_repeats
from core.language.encoder import TextEncoder
from core.language.lexicon import DRAWN, Sort
from core.language.member import total
from core.language.repairs import repair
from core.language.rewording import reword, without_opening
from core.language.setting import setting_of
from core.language.spelling import respelt
from core.language.tagger import Tagger
from core.language.turns import Turns
from core.language.words import Token, Word, split
from core.limits import MAX_CAPTION_CHARACTERS, MAX_ENTITIES
from core.paths import WEIGHTS
from core.scene.reading import Beat, Notice, Reading

# Leaving out a thing is silent, while a place taken for a thing gets a warning from the composer.
# So an unlisted noun is a thing unless the guess is at least this sure.
SURE = 0.55


class Reader:
    """Safe to share between threads."""

    def __init__(self, encoder: TextEncoder, weights: Path = WEIGHTS / "reader.safetensors"):
        self._encoder = encoder
        self._tagger = Tagger.load(weights)
        self.read("A dog runs.")  # loads the dictionary now, and not during the first caption

    def read(self, caption: str) -> Reading:
        """Raises CraftError if the caption is empty or past a limit. Any other text is read."""
        _check_length(caption)
        cast = Cast(caption, self._guess_sort)
        sentences = [
            self._tagged(tokens) for whole in split(caption) if (tokens := without_opening(whole))
        ]
        turns = Turns()
        for sentence in sentences:
            cast.take_in(sentence)
            describe(sentence, cast)
            turns.take_in(sentence, beats_of(sentence, cast))
            _check_crowd(cast)

        members = sorted(cast.members, key=lambda member: member.mention.start)
        ids = {member: f"e{number}" for number, member in enumerate(members, 1)}
        return Reading(
            caption,
            entities=tuple(member.entity(ids[member], self._guess_kind) for member in members),
            beats=tuple(
                Beat(
                    ids[draft.member],
                    draft.verb,
                    draft.relation,
                    ids[draft.partner] if draft.partner else None,
                    draft.speech,
                    draft.turn,
                )
                for draft in without_repeats(turns.drafts)
            ),
            setting=setting_of(sentences, cast),
            notices=tuple(
                Notice(f'Read "{member.spelling}" as "{member.noun}".', ids[member])
                for member in members
                if member.spelling
            ),
        )

    def _tagged(self, tokens: list[Token]) -> list[Word]:
        vocabulary = self._encoder.vocabulary
        tokens = [replace(token, text=respelt(token.text, vocabulary)) for token in tokens]
        sentence = self._tagger.tag(tokens, self._encoder)
        repair(sentence)
        reword(sentence)
        return sentence

    def _guess_sort(self, noun: str) -> Sort:
        sort, chance = self._tagger.guess_sort(noun, self._encoder)
        return sort if sort in DRAWN or chance >= SURE else Sort.THING

    def _guess_kind(self, name: str) -> str:
        return self._tagger.guess_kind(name, self._encoder)


def _check_length(caption: str) -> None:
    if not caption.strip():
        raise CraftError("The caption is empty.")
    if len(caption) > MAX_CAPTION_CHARACTERS:
        raise CraftError(
            f"The caption has {len(caption):,} characters, "
            f"and the limit is {MAX_CAPTION_CHARACTERS:,}."
        )


def _check_crowd(cast: Cast) -> None:
    if total(cast.members) > MAX_ENTITIES:
        raise CraftError(
            f"The caption calls for more than {MAX_ENTITIES} entities, which is the limit."
        )
