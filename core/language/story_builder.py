"""Gathers what the reader makes of each block into a story."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.language import changes
from core.language.directions import Label, Prose, directions_in, heading_of, unspoken_in, with_shot
from core.language.entities.cast import Cast
from core.language.entities.member import Member
from core.language.entities.recall import RECENT_SENTENCES, Memory, recall
from core.language.events.assembly import events_of
from core.language.events.drafts import EventDraft
from core.language.events.setting import Setting, place_phrase, weather_of
from core.language.script.blocks import Block
from core.language.syntax.words import Word
from core.scene.reading import Mention
from core.story.actions import action_of
from core.story.entity import Entity, Nature, free_id, free_name
from core.story.event import NARRATOR, Event, Words
from core.story.nouns import BEINGS, SORTS
from core.story.story import Notice, Reference, Sentence, Story

# A story that calls someone so sees the world as a child does.
_CHILDS_WORDS = re.compile(
    r"""((his|her|their|my|our)\ )?(m[ou]m(my)?|dad(dy)?|grand(ma|pa|ad)|granny)
    | (his|her|their|my|our)\ (grand)?(mother|father|parents) | the\ children""",
    re.IGNORECASE | re.VERBOSE,
)
_AS_A_CHILD = {"man": "boy", "woman": "girl", "person": "child"}


@dataclass
class ReadSentence:
    part: Prose | Label
    words: list[Word]
    drafts: list[EventDraft] = field(default_factory=list)
    setting: Setting | None = None


class StoryBuilder:
    def __init__(self, earlier: Story, guess_kind: Callable[[str], str]) -> None:
        self.entities = dict(earlier.by_id)  # the last mentioned comes last
        self._earlier, self._guess_kind = earlier, guess_kind
        self._sentences: list[Sentence] = []
        places = (sentence.place for sentence in reversed(earlier.sentences))
        self.place = self.entities.get(next(filter(None, places), ""))

    def memory(self) -> Memory:
        recent = [
            *self._earlier.sentences[-RECENT_SENTENCES:],
            *self._sentences[-RECENT_SENTENCES:],
        ]
        return recall(self.entities, recent[-RECENT_SENTENCES:])

    def story(self, *, is_screenplay: bool) -> Story:
        entities = self.entities.values() if is_screenplay else self._with_children()
        in_order = sorted(entities, key=lambda entity: (len(entity.id), entity.id))
        return Story(tuple(in_order), tuple(self._sentences))

    def take(self, block: Block, read: Sequence[ReadSentence], cast: Cast) -> None:
        ids = self._declared(cast)
        mentions = [(each, ids[member]) for member in ids for each in member.mentions]
        heading = heading_of(block.text)
        starts = [each.part.start for each in read]
        starts += [block.text.rfind("\n", 0, heading.start) + 1] if heading else []
        cuts = [words.start() for _, words in directions_in(block.text)]
        for cut, following in pairwise([*cuts, len(block.text)]):  # each opens its sentence
            opened = min((each for each in starts if cut <= each < following), default=None)
            starts = [cut, *(each for each in starts if each != opened)]
        for start, end in pairwise([0, *sorted(starts)[1:], len(block.text)]):
            own = next((each for each in read if start <= each.part.start < end), None)
            sentence = _sentence(block.text, Words(start, end), mentions)
            if own:
                sentence = self._with_events(sentence, own, cast, ids, start)
            if heading and start <= heading.start < end:
                sentence = self._as_heading(sentence, heading, start)
            if start == 0:
                sentence = replace(
                    sentence, opens_paragraph=block.opens_paragraph, transition=block.transition
                )
            self._sentences.append(with_shot(sentence, self.entities))

    def _declared(self, cast: Cast) -> dict[Member, str]:
        ids = {}
        for member in sorted(cast.members, key=lambda each: each.mention.start):
            ids[member] = member.known.id if member.known else free_id(self.entities)
            self.entities.pop(ids[member], None)
            self.entities[ids[member]] = member.entity(ids[member], self._guess_kind)
        for member, entity in ids.items():
            if member.whole:
                self.entities[entity] = replace(self.entities[entity], whole=ids[member.whole])
        return ids

    def _with_events(
        self, sentence: Sentence, read: ReadSentence, cast: Cast, ids: dict[Member, str], start: int
    ) -> Sentence:
        events = list(events_of(read.drafts, ids, self.entities, start))
        notices = [
            Notice(
                f'Read "{member.spelling}" as "{member.noun}".',
                entity,
                "If not, mend its spelling.",
            )
            for member, entity in ids.items()
            if member.spelling and 0 <= member.mention.start - start < len(sentence.text)
        ]
        unclaimed = [word for word in read.words if cast.said.get(word, cast) is None]
        spans = [Words(word.start + 1 - start, word.end - 1 - start) for word in unclaimed]
        if isinstance(read.part, Label) and read.part.is_narration:
            spans = [Words(read.part.quotation + 1 - start, read.part.end - 1 - start)]
        events += (Event(NARRATOR, "say", "voice", speech=(words,)) for words in spans)
        if unclaimed:
            notices.append(
                Notice(
                    "Nobody is there to say the words in quotation marks, so the narrator does.",
                    advice="Say who speaks.",
                )
            )
        told = changes.unquoted(sentence.text)
        light, sky = weather_of(read.words, cast, changes.lapse_in(told))
        is_later = bool(changes.lapse_in(told)) or changes.is_elsewhere(told)
        sentence = replace(sentence, events=tuple(events), notices=tuple(notices))
        sentence = replace(sentence, light=light, sky=sky, is_later=is_later and self._has_begun)
        return self._at(sentence, read.setting.mention, start) if read.setting else sentence

    @property
    def _has_begun(self) -> bool:
        return bool(self._sentences or self._earlier.sentences)

    def _as_heading(self, sentence: Sentence, heading: Mention, start: int) -> Sentence:
        light, sky = weather_of([], None, heading.text)
        is_later = "later" in heading.text.lower()
        unspoken = (Words(0, len(sentence.text.rstrip())),)
        sentence = replace(
            sentence, is_heading=True, unspoken=unspoken, light=light, sky=sky, is_later=is_later
        )
        side = ("outside",) * sentence.text.lstrip().lower().startswith("ext")
        return self._at(sentence, heading, start, side)

    def _at(
        self, sentence: Sentence, named: Mention, start: int, adjectives: tuple[str, ...] = ()
    ) -> Sentence:
        """In the place that these words name. Whoever goes there has it as their target."""
        phrase, head = place_phrase(named.text)
        places = [
            each
            for each in (self.place, *reversed(self.entities.values()))
            if each and each.is_place
        ]
        alike = (
            each
            for each in places
            if place_phrase(each.noun)[1] == head and each.adjectives == adjectives
        )
        is_any_room = head == "room" and self.place and self.place.is_indoors
        place = self.place if is_any_room else next(alike, None)
        if place is None:
            name = free_name(head.capitalize(), (each.name for each in self.entities.values()))
            place = Entity(
                free_id(self.entities), phrase, name, Nature.PLACE, adjectives=adjectives
            )
        self.place = self.entities[place.id] = place
        words = Words(named.start - start, named.end - start)
        before = sentence.text[: words.start].rstrip()
        events = (
            replace(each, target=place.id)
            if each.relation and not each.target and before.endswith(each.relation)
            else each
            for each in sentence.events
        )
        references = tuple(sorted((*sentence.references, Reference(words, place.id))))
        return replace(sentence, place=place.id, references=references, events=tuple(events))

    def _with_children(self) -> Iterator[Entity]:
        """In a story with Mum, "his mother" or "the children", a bare first name is a child.

        Whoever drives is grown all the same.
        """
        sentences = [*self._earlier.sentences, *self._sentences]
        called: dict[str, list[str]] = {}
        for sentence in sentences:
            for words, meant in sentence.references:
                called.setdefault(meant, []).append(words.of(sentence.text))
        is_about_children = any(
            _CHILDS_WORDS.fullmatch(each) for own in called.values() for each in own
        )
        events = (event for sentence in sentences for event in sentence.events)
        drivers = {event.actor for event in events if action_of(event).name == "drive"}
        for entity in self.entities.values():
            words_used = [*entity.adjectives, *" ".join(called.get(entity.id, ())).lower().split()]
            is_described = " " in entity.noun or any(
                SORTS.get(word) in BEINGS for word in words_used
            )
            is_child = (
                is_about_children
                and entity.kind
                and entity.id not in self._earlier.by_id
                and not (is_described or entity.id in drivers)
            )
            yield (
                replace(entity, kind=_AS_A_CHILD.get(entity.common_noun, entity.kind))
                if is_child
                else entity
            )


def _sentence(block: str, span: Words, mentions: list[tuple[Mention, str]]) -> Sentence:
    text, start = span.of(block), span.start
    inside = (
        (each, entity) for each, entity in mentions if start <= each.start < each.end <= span.end
    )
    references = {
        Reference(Words(each.start - start, each.end - start), entity) for each, entity in inside
    }
    return Sentence(text, references=tuple(sorted(references)), unspoken=unspoken_in(text))
