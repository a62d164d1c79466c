"""What is made of the network's guesses for one manuscript, sentence by sentence."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.language.directions import Label
from core.language.prose.happenings import Happening, Roles
from core.language.prose.manuscript import Manuscript
from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Node, NodeType, Question
from core.language.prose.neural.word_list import verb_of
from core.language.prose.outline import SpokenSpan, sentence_starts, speeches_in
from core.language.prose.referents.cast import StoryCast
from core.language.prose.referents.mentions import FIRST_PERSON, Naming, without_portions
from core.language.prose.referents.phrases import Phrases, name_at
from core.language.prose.referents.referent import Referent
from core.language.prose.settings import Places
from core.language.prose.speakers import Conversation
from core.language.prose.voice import is_averted
from core.language.prose.wording import Wording
from core.story.actions import ROWS_OF_VERB
from core.story.entity import Nature
from core.story.event import Words
from core.story.nouns import WORLDS, Sort, sort_of
from core.story.story import Story

_HAPPENS, _MAY_HAPPEN, _UNTHINKABLE = 0.5, 0.15, 0.01  # chances that a word tells an event
_AT_THE_DOOR = 12  # words after a building, within which its door shows it from outside


@dataclass
class Findings:
    """What has been found in one sentence."""

    words: range
    is_earlier: bool  # it is only there for the script to follow on from
    label: Label | None = None
    speeches: list[SpokenSpan] = field(default_factory=list)
    mentions: list[Naming] = field(default_factory=list)
    verbs: list[Node] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)

    @property
    def nodes(self) -> list[Node]:
        return sorted(
            [
                *self.verbs,
                *(each.node for each in self.mentions),
                *(each.node for each in self.speeches),
            ]
        )


class Interpretation:
    def __init__(
        self, manuscript: Manuscript, guesses: Guesses, earlier: Story, own_names: Collection[str]
    ) -> None:
        self.manuscript, self.guesses, self._passage = manuscript, guesses, guesses.passage
        found = list(self._found(own_names))
        nodes = [node for sentence in found for node in sentence.nodes]
        self.pointers = guesses.pointers(nodes, [sentence.words[0] for sentence in found])
        heads = (each.head for sentence in found for each in sentence.mentions)
        has_a_teller = not FIRST_PERSON.isdisjoint(heads)
        self.cast = StoryCast(guesses, self.pointers, earlier.entities, has_a_teller=has_a_teller)
        self.sentences = [sentence for sentence in found if not sentence.is_earlier]
        for sentence in found[: len(found) - len(self.sentences)]:
            self._recall(sentence)

        for sentence in self.sentences:
            sentence.mentions = [*map(self._as_it_is_reached, sentence.mentions)]
            wording = Wording(self._passage, sentence.words, sentence.mentions)
            unlike = dict(pair for verb in sentence.verbs for pair in wording.unlike(verb.first))
            for mention in (each for each in sentence.mentions if each.nature is not Nature.PLACE):
                self.cast.take(mention, unlike.get(mention))
        visited = (
            each.place for each in reversed(earlier.sentences) if each.place in earlier.by_id
        )
        self.places = Places(guesses, self.cast, earlier.by_id.get(next(visited, None) or ""))
        self.places.follow(
            [sentence.words for sentence in self.sentences],
            [sentence.mentions for sentence in self.sentences],
        )
        before = Conversation()
        for sentence in found:
            if not sentence.is_earlier:
                happenings = self._happenings(sentence, before)
                sentence.happenings = sorted(happenings, key=lambda each: each.word)
            last_speech = sentence.speeches[-1].node if sentence.speeches else before.last_speech
            before = Conversation(last_speech, self._announced(sentence))

    def _announced(self, sentence: Findings) -> tuple[Referent, ...]:
        """Who is about to speak, if a sentence ends as "and the fox said:" does."""
        last = sentence.happenings[-1] if sentence.happenings else None
        is_open = self._passage.lower[sentence.words[-1]] in (":", ",")
        return last.actors if last and is_open and not last.speeches else ()

    def _found(self, own_names: Collection[str]) -> Iterator[Findings]:
        passage, guesses, manuscript = self._passage, self.guesses, self.manuscript
        labelled = [Words(each.start, each.end) for each in manuscript.labels]
        starts = sentence_starts(guesses, manuscript.lines, labelled)
        sentences = [range(*each) for each in pairwise([*starts, len(passage)])]
        certain = {Words(each.quotation + 1, each.end - 1) for each in manuscript.labels}
        labels = {
            passage.within(words)[0]: label
            for words, label in zip(labelled, manuscript.labels, strict=True)
        }
        of_notes = {word for each in manuscript.notes for word in passage.within(each)}
        for words, speeches in zip(
            sentences, speeches_in(guesses, sentences, certain), strict=True
        ):
            sentence = Findings(
                words,
                passage.words[words[0]].start < manuscript.start,
                labels.get(words[0]),
                speeches,
            )
            spoken = {
                word for each in speeches for word in range(each.node.first, each.node.last + 1)
            }
            narrated = (word for word in words if word not in spoken and word not in of_notes)
            told = [word for word in narrated if not passage.is_mark(word)]
            if sentence.is_earlier:
                sentence.mentions = list(self._known_mentions(told))
                yield sentence
                continue
            if label := sentence.label:
                name = passage.trimmed(passage.within(Words(label.name.start, label.name.end)))
                told = [] if label.is_narration else [word for word in told if word > name[-1]]
                sentence.mentions = [] if label.is_narration else [name_at(name, passage)]
            else:
                mentions = Phrases(guesses, words[0], own_names).mentions(told)
                sentence.mentions = without_portions(mentions, passage.lower)
            wording = Wording(passage, words, sentence.mentions)
            verbs = (each for each in told if self._tells_an_event(each, wording))
            sentence.verbs = [Node(each, each, NodeType.VERB) for each in verbs]
            yield sentence

    def _tells_an_event(self, word: int, wording: Wording) -> bool:
        """The network need be less sure of a plain statement whose action the table knows."""
        chance = self.guesses.of(Question.EVENT)[word]
        if is_averted(self._passage.lower, word):
            return False
        if not _UNTHINKABLE < chance <= _HAPPENS:
            return bool(chance > _HAPPENS)
        rows = ROWS_OF_VERB.get(verb_of(self._passage.lower[word]), [])
        shown = (row for row in rows if row.moves and not row.speaks)
        is_agreed = any(self.guesses.of(Question.ACTION, row.name)[word] > 0.5 for row in shown)
        is_known = wording.idiom(word) or (is_agreed and chance > _MAY_HAPPEN)
        return bool(is_known) and wording.is_stated(word)

    def _as_it_is_reached(self, mention: Naming) -> Naming:
        """Whoever comes to a building is not yet in it, and whoever flies to the moon is on it."""
        before = self._passage.lower[max(mention.first - 2, 0) : mention.first]
        if before[1:] != ["to"]:
            return mention
        following = self._passage.lower[mention.word : mention.word + _AT_THE_DOOR]
        is_seen = self.cast.called(mention.noun) or {"door", "knocked", "knocks"} & {*following}
        if sort_of(mention.noun) is Sort.BUILDING and is_seen:
            return replace(mention, nature=Nature.THING)
        is_travelled_to = any(row.is_journey for row in ROWS_OF_VERB.get(verb_of(before[0]), []))
        is_a_world = is_travelled_to and mention.noun in WORLDS
        return replace(mention, nature=Nature.PLACE) if is_a_world else mention

    def _known_mentions(self, words: list[int]) -> Iterator[Naming]:
        ends = {self._passage.within(each).stop - 1: each for each in self.manuscript.meant}
        for word in (each for each in words if each in ends):
            yield replace(
                Phrases(self.guesses, words[0]).ending_at(word), words=ends[word], chance=1.0
            )

    def _recall(self, sentence: Findings) -> None:
        known = self.cast.known
        for mention in sentence.mentions:
            self.cast.tie(
                mention,
                tuple(
                    known[each] for each in self.manuscript.meant[mention.words] if each in known
                ),
            )
        for speech in sentence.speeches:
            speakers = (
                who
                for words, who in self.manuscript.speakers.items()
                if words.overlaps(speech.words)
            )
            self.cast.meant[speech.node] = tuple(known[each] for each in speakers if each in known)[
                :1
            ]

    def _happenings(self, sentence: Findings, before: Conversation) -> Iterator[Happening]:
        wording = Wording(self._passage, sentence.words, sentence.mentions)
        roles = Roles(wording, self.cast, self.guesses, self.pointers, before)
        if sentence.label is None:
            yield from roles.happenings(sentence.verbs, sentence.speeches)
            return
        yield from roles.happenings(sentence.verbs, ())
        named = tuple(each for own in sentence.mentions for each in self.cast.meant[own.node])
        for speech in sentence.speeches:
            self.cast.meant[speech.node] = named
            yield Happening(None, named, speeches=[speech], is_unseen=sentence.label.is_unseen)
