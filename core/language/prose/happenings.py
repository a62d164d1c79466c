"""Who takes part in each verb and speech of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from core.language.prose.neural.guesses import Guesses, Pointers
from core.language.prose.neural.questions import Node, Pointer, Question
from core.language.prose.outline import SpokenSpan
from core.language.prose.referents.cast import StoryCast, chosen, ranked
from core.language.prose.referents.mentions import Naming
from core.language.prose.referents.referent import Referent
from core.language.prose.speakers import Conversation, SpeakerChoice
from core.language.prose.wording import PARTICLES, Wording
from core.story.actions import Action

_IS_THE_TAG = 0.5
_HEAD_START = 0.4
_REACH = 14  # words after a verb, within which a mention is of its clause


@dataclass
class Happening:
    """The events of one verb or one speech, before their referents have ids."""

    verb: Node | None
    actors: tuple[Referent, ...]
    objects: tuple[Referent, ...] = ()
    targets: tuple[Referent, ...] = ()
    speeches: list[SpokenSpan] = field(default_factory=list)
    is_unseen: bool = False
    is_undergone: bool = False  # its actors have it done to them, by nobody who is seen
    # What its words say, if they do.
    preposition: str = ""  # before its target
    particle: str = ""
    idiom: Action | None = None

    @property
    def word(self) -> int:
        nodes = [*filter(None, [self.verb]), *(each.node for each in self.speeches)]
        return min(nodes).first


@dataclass(frozen=True)
class Roles:
    """Finds the happenings of one sentence."""

    wording: Wording
    cast: StoryCast
    guesses: Guesses
    pointers: Pointers
    before: Conversation

    def happenings(
        self, verbs: Sequence[Node], speeches: Sequence[SpokenSpan]
    ) -> Iterator[Happening]:
        """Each speech joins the verb that tells of it, if one does."""
        of_verbs: dict[Node, Happening] = {}
        subjects: tuple[Referent, ...] = ()  # of the verb before
        for verb in verbs:
            shared = subjects if self.wording.shares_its_subject(verb.first) else ()
            if self.wording.is_passive(verb.first):
                happening = of_verbs[verb] = self._of_passive(verb, shared)
                subjects = happening.objects or happening.actors
            else:
                of_verbs[verb] = self._of_active(verb, shared)
                subjects = of_verbs[verb].actors
        of_speeches = SpeakerChoice(self.wording, self.cast, self.guesses, self.before)
        for speech in speeches:
            tag = self._tag(speech, verbs)
            speakers = self.cast.meant[speech.node] = of_speeches.of(speech.node, tag)
            if tag and (not of_verbs[tag].speeches or of_verbs[tag].actors == speakers):
                of_verbs[tag].actors = speakers
                of_verbs[tag].speeches.append(speech)
            else:
                yield Happening(None, speakers, speeches=[speech])
        yield from of_verbs.values()

    def _of_passive(self, verb: Node, shared: tuple[Referent, ...]) -> Happening:
        """In the active voice, if it is known who does it."""
        word = verb.first
        guessed = self._role(verb, Pointer.ACTOR, Question.ACTORS)
        objects = self._role(verb, Pointer.OBJECT, Question.OBJECTS, but=guessed)
        patients = self._meant(*self.wording.patients(word)) or shared or objects
        agents = self._meant(self.wording.agent(word))
        if agents and {*agents}.isdisjoint(patients):
            return self._aimed(Happening(verb, agents, patients))
        if objects and {*guessed}.isdisjoint(patients):
            return self._aimed(Happening(verb, guessed, objects))
        if not patients and self.wording.has_an_unseen_subject(word):
            return Happening(verb, ())
        return self._aimed(Happening(verb, patients or guessed, is_undergone=True))

    def _of_active(self, verb: Node, shared: tuple[Referent, ...]) -> Happening:
        wording, word = self.wording, verb.first
        listed = self._meant(*wording.subjects(word)) or self._meant(wording.reflexive(word))
        actors = self._role(verb, Pointer.ACTOR, Question.ACTORS, written=listed or shared)
        barred = (*actors, *self._meant(wording.owner(word)))
        following = self._meant(wording.object(word))
        objects = self._role(verb, Pointer.OBJECT, Question.OBJECTS, following, but=barred)
        if not objects and wording.needs_an_object(word):
            objects = tuple(each for each in following if each not in barred)
        if recipient := wording.recipient(word):
            gifts, targets = (
                tuple(each for each in self._meant(mention) if each not in actors)
                for mention in (wording.object(recipient.word), recipient)
            )
            return Happening(verb, actors, gifts, targets, preposition="to")
        return self._aimed(Happening(verb, actors, objects))

    def _aimed(self, happening: Happening) -> Happening:
        """With its targets, and the words that lead to them."""
        verb, actors, objects = happening.verb, happening.actors, happening.objects
        assert verb is not None
        wording, word = self.wording, verb.first
        following, aimed_at = self._meant(wording.object(word)), self._meant(wording.goal(word))
        objects = tuple(each for each in objects if each not in aimed_at or each in following)
        targets = self._role(verb, Pointer.TARGET, Question.TARGETS, aimed_at, (*actors, *objects))
        if not (targets or objects):  # "got on his back" leads nowhere else
            targets = tuple(each for each in aimed_at if each not in actors)
        happening = replace(happening, objects=objects, targets=targets, idiom=wording.idiom(word))
        happening.particle = wording.particle(word)
        if not (targets or happening.particle) and (way := self._preposition(word, objects)):
            if way in (*PARTICLES, "along") and wording.needs_an_object(word):
                return replace(happening, particle=way)  # "threw down his hat"
            return replace(happening, objects=(), targets=objects, preposition=way)
        preposition = self._preposition(word, targets)
        is_aimless = happening.particle and not preposition  # "came out", and no more is said
        return replace(happening, targets=() if is_aimless else targets, preposition=preposition)

    def _meant(self, *mentions: Naming | None) -> tuple[Referent, ...]:
        return tuple(each for own in mentions if own for each in self.cast.meant[own.node])

    def _role(
        self,
        verb: Node,
        pointer: Pointer,
        several: Question,
        written: Sequence[Referent] = (),
        but: Sequence[Referent] = (),
    ) -> tuple[Referent, ...]:
        """Those that the order of the words suggests are `written`, and have a head start."""
        options = self.cast.led_to(pointer, verb, are_several=True)
        options |= {each: options.get(each, 0) + _HEAD_START for each in written}
        options = ranked({each: chance for each, chance in options.items() if each not in but})
        referents = chosen(options, are_several=self.guesses.of(several)[verb.first] > 0.5)
        nodes = sorted(self.pointers[pointer, verb].items(), key=lambda each: -each[1])
        for together in (written, *(self.cast.meant.get(node, ()) for node, _ in nodes[:1])):
            if referents and referents[0] in together:  # as "they" are
                return tuple(
                    each for each in dict.fromkeys((*together, *referents)) if each not in but
                )
        return referents

    def _preposition(self, verb: int, referents: Sequence[Referent]) -> str:
        """The one before their first mention after a verb."""
        later = (each for each in self.wording.mentions if 1 < each.first - verb < _REACH)
        meant = (each for each in later if not {*referents}.isdisjoint(self.cast.meant[each.node]))
        return next(map(self.wording.preposition, meant), "")

    def _tag(self, speech: SpokenSpan, verbs: Sequence[Node]) -> Node | None:
        chances = self.pointers[Pointer.TAG, speech.node]
        verb = max(verbs, key=lambda each: chances.get(each, 0), default=None)
        return verb if verb and chances.get(verb, 0) > _IS_THE_TAG else None
