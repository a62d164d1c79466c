"""What the network should answer about a labelled story."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.language.prose.neural.questions import (
    BEGINS,
    INSIDE,
    YES,
    Choices,
    Node,
    NodeType,
    Pointer,
    Question,
)
from core.language.prose.neural.word_list import WordList, noun_of, verb_of
from core.language.syntax.words import HE, IT, PRONOUNS, SHE, SPEAKER
from core.story.actions import classified
from core.story.entity import Entity
from core.story.event import NARRATOR, Event, Words
from core.story.story import Sentence, Story

MOST_DRAWN = 6
_ROLES = {
    Pointer.ACTOR: ("actor", Question.ACTORS),
    Pointer.OBJECT: ("object", Question.OBJECTS),
    Pointer.TARGET: ("target", Question.TARGETS),
}
_ANY_PRONOUN = PRONOUNS | {"our", "you", "your", "himself", "herself", "itself", "themselves"}
_ONE_OF_A_KIND = (Question.KIND, Question.PLACE, Question.RELATION, Question.QUALITY)


class Aim(NamedTuple):
    """A pointer is right if it leads to any of these nodes."""

    pointer: Pointer
    seeker: Node
    right: list[Node]
    weight: float = 1.0


class Targets:
    """A question that has no answer for a word does not apply there, or the labels do not say."""

    def __init__(self, story: Story) -> None:
        self.passage = passage = WordList(story.text)
        self.answers: dict[Question, dict[int, str]] = defaultdict(dict)
        self.aims: list[Aim] = []
        self.meant: dict[Node, frozenset[str]] = {}  # by each mention, and who says each speech
        self._story = story
        self._verbs: dict[Node, list[Event]] = defaultdict(list)
        self._tags: dict[Node, Node | None] = {}
        self._sentence_of: dict[Node, int] = {}
        self._place: Entity | None = None
        spans = (
            passage.within(Words(*each))
            for each in zip(story.offsets, story.offsets[1:], strict=False)
        )
        self.sentence_starts: list[int] = []
        for sentence, offset, words in zip(story.sentences, story.offsets, spans, strict=False):
            if words:
                self._take(sentence, offset, words)
        self.nodes = sorted(self._sentence_of)
        self._mentions = [node for node in self.nodes if node.type is NodeType.MENTION]
        self._of_entity: dict[str, list[Node]] = defaultdict(list)
        for node, meant in sorted(self.meant.items()):
            for entity in meant:
                self._of_entity[entity].append(node)
        for node in self._mentions:
            self._describe_mention(node)
        for node, events in self._verbs.items():
            self._describe_verb(node, events)
        for node, tag in self._tags.items():
            self._answer(node.first, {Question.SEVERAL: len(self.meant[node]) > 1})
            self.aims += self._aims(Pointer.SPEAKER, node, self.meant[node])
            self.aims.append(Aim(Pointer.TAG, node, [tag or node]))

    def _answer(self, word: int, answers: dict[Question, str | bool]) -> None:
        for question, answer in answers.items():
            self.answers[question][word] = answer if isinstance(answer, str) else YES * answer

    def _take(self, sentence: Sentence, offset: int, words: range) -> None:
        self.sentence_starts.append(words[0])
        before, self._place = self._place, self._story.by_id.get(sentence.place or "", self._place)
        common = {
            Question.LATER: YES * sentence.is_later,
            Question.LIGHT: sentence.light,
            Question.SKY: sentence.sky,
        }
        common |= dict.fromkeys(
            (Question.OPENS, Question.SPEECH, Question.MENTION, Question.EVENT), ""
        )
        common |= {Question.PLACE: self._place.common_noun} if self._place else {}
        common |= {Question.MOVES: YES * (self._place != before)} if before else {}
        for question, answer in common.items():
            self.answers[question].update(dict.fromkeys(words, answer))
        self._answer(words[0], {Question.OPENS: True})

        def located(span: Words) -> range:
            inside = self.passage.within(Words(offset + span.start, offset + span.end))
            return self.passage.trimmed(inside)

        for span, entity in sentence.references:
            if found := located(span):
                self._add_mention(self._head(found, self._story.by_id[entity]), entity)
        speeches: list[Node] = []
        for event in sentence.events:
            found = located(event.words) if event.words else range(0)
            verb = self._add(Node(found[0], found[0], NodeType.VERB)) if found else None
            if verb:
                self._verbs[verb].append(event)
            if event.speech or not (event.together and event.action == "say" and not verb):
                spoken = filter(None, map(located, event.speech))
                speeches = [self._add_speech(each, verb) for each in spoken]
            for speech in speeches:  # several who speak as one have the words once
                self.meant[speech] = self.meant.get(speech, frozenset()) | (
                    {event.actor} - {NARRATOR}
                )
        self._take_untied(sentence, words)

    def _add(self, node: Node) -> Node:
        self._sentence_of[node] = len(self.sentence_starts)
        return node

    def _add_mention(self, word: int, entity: str) -> None:
        node = self._add(Node(word, word, NodeType.MENTION))
        self.meant[node] = self.meant.get(node, frozenset()) | {entity}
        self._answer(word, {Question.MENTION: self._story.by_id[entity].nature})

    def _add_speech(self, words: range, verb: Node | None) -> Node:
        self.answers[Question.SPEECH].update(dict.fromkeys(words, INSIDE) | {words[0]: BEGINS})
        node = self._add(Node(words[0], words[-1], NodeType.SPEECH))
        self._tags[node] = verb
        return node

    def _head(self, words: range, entity: Entity) -> int:
        """The last word, unless the phrase goes on: "one of them", "the Fox without a tail"."""
        lower = self.passage.lower
        for word in words[1:]:
            if lower[word] in ("with", "without", "who", "in") or (
                lower[word] == "of" and noun_of(lower[words[-1]]) not in entity.noun.split()
            ):
                return word - 1
        return words[-1] - (lower[words[-1]] == "'s" and len(words) > 1)

    def _take_untied(self, sentence: Sentence, words: range) -> None:
        """Labels tie an entity once in a sentence, so its other mentions there are found here."""
        present = [
            self._story.by_id[each] for each in dict.fromkeys(e for _, e in sentence.references)
        ]
        lower, mention = self.passage.lower, self.answers[Question.MENTION]
        tied = [Node(word, word, NodeType.MENTION) for word in words if mention[word]]
        for word in words:
            if mention[word] or self.answers[Question.SPEECH][word] or self.passage.quoted[word]:
                continue
            if lower[word] in _ANY_PRONOUN:
                pronoun = "he" if lower[word] in HE else "she" if lower[word] in SHE else None
                fitting = [each.id for each in present if each.pronoun == pronoun]
                if lower[word] in SPEAKER:
                    own = (node for node in tied if lower[node.first] in SPEAKER)
                    fitting = list({each for node in own for each in self.meant[node]})
                is_open = any(each.is_being or lower[word] in IT for each in present)
            else:
                alike = (each for each in present if noun_of(lower[word]) == each.noun)
                fitting, is_open = [], any(alike) and not mention.get(word + 1)
            if len(fitting) == 1:
                self._add_mention(word, fitting[0])
            elif is_open:
                del mention[word]

    def _describe_mention(self, node: Node) -> None:
        meant, word = self.meant[node], self.passage.lower[node.first]
        entities = [self._story.by_id[each] for each in sorted(meant)]
        entity = entities[0]
        count = min(sum(each.count for each in entities), MOST_DRAWN)
        self._answer(node.first, {Question.SEVERAL: len(meant) > 1, Question.COUNT: str(count)})
        is_name = len(meant) == 1 and bool(entity.kind) and word in entity.name.lower().split()
        is_own = noun_of(word) == entity.common_noun.split()[-1] or word == entity.common_noun
        self._answer(node.first, {Question.NAMED: is_name, Question.AS_WRITTEN: is_own})
        if len({each.common_noun for each in entities}) == 1:
            self._answer(node.first, {Question.KIND: entity.common_noun})
        if entity.is_place:
            return
        self.aims += self._aims(Pointer.ANTECEDENT, node, meant)
        if len(meant) == 1 and entity.is_being:
            traits = {
                each: each in entity.adjectives for each in (Question.OLD, Question.STORYBOOK)
            }
            self._answer(node.first, {Question.PRONOUN: entity.pronoun, **traits})
        if len(meant) == 1 and (word not in _ANY_PRONOUN or node == self._of_entity[entity.id][0]):
            self.aims += self._aims(Pointer.GROUP, node, {entity.group} if entity.group else ())

    def _describe_verb(self, node: Node, events: list[Event]) -> None:
        event = events[0]
        as_written = replace(event, verb=verb_of(self.passage.lower[node.first]))
        is_listed = classified(as_written, self._story.by_id).action == event.action
        answers: dict[Question, str | bool] = {
            Question.EVENT: True,
            Question.ACTION: event.action or "",
            Question.AS_LISTED: is_listed,
            Question.RELATION: event.relation,
            Question.QUALITY: event.quality,
            Question.TOGETHER: event.together,
        }
        for pointer, (role, several) in _ROLES.items():
            alike = (each for each in events if each.relation == event.relation)
            meant = {getattr(each, role) for each in alike} - {None, NARRATOR}
            answers[several] = len(meant) > 1
            self.aims += self._aims(pointer, node, meant)
        self._answer(node.first, answers)

    def _aims(self, pointer: Pointer, seeker: Node, meant: Collection[str]) -> Iterator[Aim]:
        """One for each entity that is meant, so that a pointer learns to spread over them."""
        options = [list(self._options(pointer, seeker, entity, meant)) for entity in sorted(meant)]
        if not meant or (pointer is Pointer.ANTECEDENT and not any(options)):
            yield Aim(pointer, seeker, [seeker])
        for nodes in filter(None, options):
            near = [each for each in nodes if self._sentence_of[each] == self._sentence_of[seeker]]
            right = near if near and pointer in _ROLES else nodes
            yield Aim(pointer, seeker, right, 1 / len(meant))

    def _options(
        self, pointer: Pointer, seeker: Node, entity: str, meant: Collection[str]
    ) -> Iterator[Node]:
        for node in self._of_entity[entity]:
            is_speech = node.type is NodeType.SPEECH
            must_be_earlier = is_speech or pointer is Pointer.ANTECEDENT
            is_allowed = (node < seeker or not must_be_earlier) and (
                pointer is Pointer.SPEAKER or not is_speech
            )
            if is_allowed and self.meant[node].issubset(meant):
                yield node


def choices_for(labelled: Sequence[Targets]) -> Choices:
    """The answers that the labels give. A noun or a relation must come in two stories."""
    choices = {}
    for question in Question:
        stories = Counter(
            each for story in labelled for each in {*story.answers[question].values()}
        )
        least = 2 if question in _ONE_OF_A_KIND else 1
        choices[question] = tuple(sorted(str(each) for each in stories if stories[each] >= least))
    return choices
