"""Who and what the caption names, each once, however often it is mentioned."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from core.language.entities import pronouns
from core.language.entities.coreference import mentioned_again, traits_of
from core.language.entities.member import ANY_ANIMAL, Member
from core.language.entities.pronouns import Appearance
from core.language.entities.recall import Memory
from core.language.syntax import verbs
from core.language.syntax.introductions import is_bestowed
from core.language.syntax.lexicon import PHRASING, singular
from core.language.syntax.phrases import Phrase, phrase_of
from core.language.syntax.words import NOMINALS, PRONOUNS, THEY, VERBS, NounRole, Tag, Word
from core.scene.reading import Mention
from core.story.nouns import BEINGS, PARENTS, PEOPLE, RELATIVES, SORTS, Sort, species_of

# What stands for a pronoun that means nobody named.
UNNAMED = {"he": Sort.MAN, "she": Sort.WOMAN} | dict.fromkeys(
    ("they", "we", "you", "someone", "somebody"), Sort.PERSON
)


class Cast:
    def __init__(self, caption: str, guess_sort: Callable[[str], Sort], memory: Memory) -> None:
        self.caption = caption
        self.memory = memory
        self.members: list[Member] = []  # those of earlier scenes join as they are mentioned
        self.said: dict[Word, Member | None] = {}  # who says each quotation that is speech
        self.phrases: dict[Word, Phrase] = {}
        self.last_subjects: list[Member] = []  # of the sentence before this one
        self._guess_sort = guess_sort
        self._meant: dict[Word, list[Member]] = {}
        self._history: list[Appearance] = list(memory.history)
        self._sentences = 0

    @property
    def lately(self) -> list[Member]:
        """Those of this scene and the one before, the last mentioned first."""
        recent = (each for each in reversed(self._history) if each.scenes_ago < 2)
        return [member for each in recent for member in each.members]

    @property
    def known(self) -> list[Member]:
        """Those of earlier scenes, and then those of this one."""
        return [*(each for each in self.memory.members if each not in self.members), *self.members]

    def take_in(self, sentence: list[Word]) -> None:
        """Works out whom each noun, name and pronoun of the next sentence means."""
        self._sentences += 1
        subjects = [each.members for each in self._history if each.role is NounRole.SUBJECT]
        self.last_subjects = list(subjects[-1]) if subjects else []
        for word in sentence:
            if word.tag in (Tag.NOUN, Tag.NAME):
                self.phrases[word] = phrase_of(word, self.caption, self._guess_sort)
        for word in sentence:
            self.meant(word)

    def meant(self, word: Word) -> list[Member]:
        """Those whom one word means. It is nobody for "the park" and "something"."""
        if word.tag in NOMINALS and word not in self._meant:
            self._meant[word] = []  # links can run in a circle
            is_pronoun = word.tag is Tag.PRONOUN or word.lower in ("everyone", "everybody")
            resolve = self._pronoun if is_pronoun else self._noun
            self._meant[word] = resolve(word)
            self.bring_in(self._meant[word])
            self._remember(word)
        return self._meant.get(word, [])

    def all_meant(self, words: list[Word]) -> list[Member]:
        """Those whom the words mean, with the rest of their lists."""
        listed = (each for word in words for each in word.listed())
        return list(dict.fromkeys(member for each in listed for member in self.meant(each)))

    def subjects(self, verb: Word) -> list[Member]:
        """A verb with no subject of its own, as in "Then sits down", has the last sentence's."""
        subject = verb.link
        if subject is None or (subject.role is not NounRole.SUBJECT and subject.start > verb.start):
            goes_on = self._sentences > 1 or verb.sentence[0].lower in ("and", "then")
            return self.last_subjects if goes_on else []
        if (
            subject.role is NounRole.CONJUNCT
            and subject.link
            and subject.link.role is NounRole.SUBJECT
        ):
            subject = subject.link
        return self.all_meant([subject])

    def add(self, member: Member) -> Member:
        self.members.append(member)
        return member

    def bring_in(self, members: Iterable[Member]) -> None:
        self.members += [each for each in dict.fromkeys(members) if each not in self.members]

    def mention(self, word: Word) -> Mention:
        return Mention(self.caption[word.start : word.end], word.start, word.end)

    def _remember(self, word: Word) -> None:
        first = word.link if word.role is NounRole.CONJUNCT and word.link else word
        mentioned = [self._meant[word]]
        if first is not word:
            mentioned.append([each for one in first.listed() for each in self._meant.get(one, [])])
        self._history += [
            Appearance(tuple(dict.fromkeys(members)), self._sentences, first.role)
            for members in mentioned
            if members
        ]

    def _noun(self, word: Word) -> list[Member]:
        phrase = self.phrases[word]
        if not phrase.is_drawn:
            return []
        if restated := self._restated(phrase):
            for member in restated:
                _rename(member, phrase)
            return restated
        owners = self.all_meant(word.serving(NounRole.OWNER))
        if not owners and phrase.sort is Sort.CLOTHING and not phrase.is_definite:
            owners = self._above(word)[:1]  # a hat on someone else is another hat
        if phrase.sort is Sort.ANIMAL and word.text.istitle() and phrase.determiners == {"a"}:
            phrase = replace(phrase, determiners=frozenset())  # "even a Mouse" is still the Mouse
        is_epithet = phrase.noun in ANY_ANIMAL  # "the tiny creature" may have been "little"
        wanted = replace(phrase, adjectives=()) if is_epithet and not phrase.is_new else phrase
        known = mentioned_again(wanted, self.known, owners, self._above(word))
        for member in known:
            member.mentioned(phrase.mention)
        members = known or [self.add(self._newcomer(phrase, owners))]
        for member in members:
            member.describe(each for each in phrase.adjectives if each not in PHRASING.fresh)
            member.traits |= traits_of(phrase)
        return members

    def _newcomer(self, phrase: Phrase, owners: list[Member]) -> Member:
        member = Member(phrase.noun, phrase.sort, phrase.mention, phrase.count, phrase.is_name)
        member.owners = owners
        member.is_vague = phrase.is_plural and not phrase.determiners and phrase.count > 1
        if phrase.noun in PHRASING.groups and not phrase.is_name:
            member.species = Sort.PERSON.value
        animal = next((each for each in owners if each.sort is Sort.ANIMAL), None)
        if animal and phrase.noun in RELATIVES:
            member.sort = Sort.ANIMAL
            member.species = species_of(
                phrase.noun, animal.species or animal.noun, animal.adjectives
            )
            member.describe([] if member.species in PARENTS else [phrase.noun])
        typed = self.mention(phrase.head).text.lower()
        if not phrase.is_name and typed != phrase.head.lower and " " not in phrase.noun:
            member.spelling = singular(typed) if phrase.is_plural else typed
        return member

    def _restated(self, phrase: Phrase) -> list[Member]:
        """Those whom "the dog" restates in "Rex the dog", or "a doctor" in "Mia is a doctor"."""
        word, link = phrase.head, phrase.head.link
        if is_bestowed(word):
            nameless = (
                member for member in self.lately if member.sort in BEINGS and not member.is_name
            )
            return [member for member in nameless if member.count == 1][:1]
        if link is None or phrase.sort not in BEINGS:
            return []
        if word.role is NounRole.APPOSITION and link in self.phrases:
            is_one_named = self.phrases[link].is_name != phrase.is_name
            return self.meant(link) if is_one_named else []
        if word.role is NounRole.OBJECT and verbs.lemma(link) in ("be", "become"):
            subjects = [] if link.link is word else self.subjects(link)
            if verbs.lemma(link) == "be":
                return [member for member in subjects if member.sort in BEINGS]
            return [member for member in subjects if {member.sort, phrase.sort} <= PEOPLE]
        return []

    def _above(self, word: Word) -> list[Member]:
        """Those whom a word's links lead to, the nearest first."""
        earlier = [each for each in word.ancestors() if each.start < word.start]
        return [member for each in earlier for member in self._meant.get(each, [])]

    def _pronoun(self, word: Word) -> list[Member]:
        if word.lower in ("that", "which", "who", "whom") and word.role is not NounRole.SUBJECT:
            nouns = [each for each in self._meant if each.start < word.start]
            return self._meant[max(nouns, key=lambda each: each.start)] if nouns else []
        clause = next((each for each in word.ancestors() if each.tag in VERBS), None)
        own = word.tagged(*VERBS)
        members: list[Member] = []
        if word.lower in PRONOUNS and not any(map(_is_of_weather, own)):
            doers = self.subjects(clause) if clause else []
            above = self._above(word)[1:] if self._sits_on_owner(word) else self._above(word)
            members = pronouns.antecedents(word, self._history, above, doers)
            if not members and self._look_ahead(word):
                members = pronouns.antecedents(word, self._history, above, doers)
        for member in members:
            member.mentioned(self.mention(word))
        if not members and word.lower in ("i", "me"):  # in any role: "me and my dog"
            return [self.add(Member("i", Sort.PERSON, self.mention(word), species="person"))]
        if members or word.role is not NounRole.SUBJECT or word.lower not in UNNAMED or not own:
            return members
        if word.lower == "you" and self.memory.members:  # a story's "you" is its reader
            return []
        count = 2 if word.lower in THEY else 1
        sort = UNNAMED[word.lower]
        return [self.add(Member(word.lower, sort, self.mention(word), count, species=sort.value))]

    def _sits_on_owner(self, pronoun: Word) -> bool:
        """In "a pirate with a parrot on his shoulder", the shoulder is not the parrot's."""
        part = self.phrases.get(pronoun.link) if pronoun.link else None
        preposition, sitter = pronoun.neighbour(-1), pronoun.neighbour(-2)
        is_on_body = part is not None and part.sort is Sort.BODY and preposition.lower != "with"
        return is_on_body and preposition.link is sitter and bool(self._meant.get(sitter))

    def _look_ahead(self, pronoun: Word) -> bool:
        """Takes in the subject that follows in "As he walks, Ben sings"."""
        is_fronted = pronoun.sentence[0].tag in (Tag.OTHER, Tag.PREPOSITION, Tag.VERB)
        later = [word for word in pronoun.sentence if word.start > pronoun.start]
        subjects = [
            word for word in later if word in self.phrases and word.role is NounRole.SUBJECT
        ]
        return is_fronted and bool(self.all_meant(subjects[:1]))


def _rename(member: Member, phrase: Phrase) -> None:
    noun, sort = phrase.noun, phrase.sort
    if phrase.is_name and not member.is_name:
        noun, sort = member.noun, member.sort
        member.noun, member.is_name, member.spelling = phrase.noun, True, None
        member.sort = Sort.PERSON
    if not phrase.is_name or noun != phrase.noun:
        member.identify(noun, sort)
    member.describe(phrase.adjectives)
    member.mentioned(phrase.mention)


def _is_of_weather(verb: Word) -> bool:
    words = [verbs.lemma(verb), *(word.lower for word in verb.tagged(Tag.ADJECTIVE, Tag.NOUN))]
    return any(word in PHRASING.skies or SORTS.get(word) is Sort.WEATHER for word in words)
