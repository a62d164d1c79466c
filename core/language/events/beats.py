"""The drafts of a sentence's events, and the props that they add to the cast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.language.entities.cast import Cast
from core.language.entities.member import Member, total
from core.language.events.clauses import Clause, clause_of
from core.language.events.drafts import EventDraft, drafts_of
from core.language.events.relations import Relation, host_of, relation_of
from core.language.events.speech import add_speech
from core.language.events.verb_classes import PUTTING, SETTLING
from core.language.syntax import verbs
from core.language.syntax.lexicon import PHRASING, infinitive
from core.language.syntax.time_marks import time_mark_of
from core.language.syntax.words import QUOTE, VERBS, NounRole, Tag, Word
from core.story.actions import ACTIONS, ROWS_OF_VERB
from core.story.nouns import BEINGS, PARTS, Sort

NOTHING_TO_SEE = frozenset({"", "want"}) | PHRASING.having  # without a partner


def beats_of(sentence: list[Word], cast: Cast) -> dict[Word, list[EventDraft]]:
    """By the word that gives rise to them."""
    drafts: dict[Word, list[EventDraft]] = {}
    for word in sentence:
        if word.tag in VERBS and word.lower not in PHRASING.doubts:  # "as fast as he could"
            when = time_mark_of(word)
            drafts[word] = [replace(each, word=word, when=when) for each in _of_verb(word, cast)]
        elif word.tag is Tag.PREPOSITION:
            drafts[word] = _of_preposition(word, cast)
        elif word.tag in (Tag.ADJECTIVE, Tag.MODIFIER):
            drafts[word] = _of_participle(word, cast)
        elif word.role is NounRole.OWNER:
            drafts[word] = _of_owner(word, cast)
    for word in sentence:
        if word.text == QUOTE:
            add_speech(word, drafts, cast)
    return drafts


def _of_verb(word: Word, cast: Cast) -> list[EventDraft]:
    """A deed that makes no event, such as one that is only wished for, is noted as unseen."""
    if verbs.is_denied(word) or verbs.is_future(word):
        return []
    clause = clause_of(word, cast)
    drafts = _seen(clause, word, cast)
    done = {(each.member, each.verb) for each in drafts}
    unseen = (doer for doer in clause.doers if clause.deed and (doer, clause.deed) not in done)
    return [*drafts, *(EventDraft(doer, clause.deed, action="unseen") for doer in unseen)]


def _seen(clause: Clause, word: Word, cast: Cast) -> list[EventDraft]:
    if verbs.is_wanted(word):  # the bike that a boy wants to ride is still staged with him
        partners = clause.objects or next((each.partners for each in clause.relations), ())
        return list(drafts_of(clause.doers, "want", Relation("", partners))) if partners else []
    if not verbs.happens(word) or verbs.leads_in(word):
        return []
    clause = _with_prop(clause, word, cast)
    _share_out(clause.objects, clause.doers)
    if clause.verb in SETTLING | {"ride"}:  # a desk, a bed or a bicycle for each
        for relation in (each for each in clause.relations if each.text in ("at", "on", "in")):
            _share_out(relation.partners, clause.doers)
    drafts = list(_of_clause(clause))
    is_bare = clause.action or clause.verb not in NOTHING_TO_SEE
    if is_bare and not any(each.member in clause.doers for each in drafts):
        rows = [ACTIONS[clause.action]] if clause.action else ROWS_OF_VERB.get(clause.verb, [])
        mutual = ACTIONS["chat"] if clause.verb in ("talk", "speak") else next(iter(rows), None)
        is_mutual = mutual is not None and mutual.mutual is not None and total(clause.doers) > 1
        text = mutual.mutual if mutual and is_mutual else ""
        drafts += drafts_of(clause.doers, clause.verb, Relation(text or "", is_mutual=is_mutual))
    return [replace(each, action=clause.action) if each.verb else each for each in drafts]


def _of_clause(clause: Clause) -> Iterator[EventDraft]:
    if clause.objects or clause.is_mutual:
        direct = Relation("", clause.objects, clause.is_mutual)
        drafts = drafts_of(clause.doers, clause.verb, direct)
        yield from (replace(draft, quality=clause.quality) for draft in drafts)
    for relation in clause.relations:
        # In "has a crown on her head" and "puts a cake on the table", the object is there.
        places = clause.verb in PUTTING or clause.verb == "have" or relation.is_to_body
        is_somewhere = relation.text != "with" and (relation.partners or " " in relation.text)
        places_object = places and clause.objects and is_somewhere
        if not places_object or (clause.verb in PUTTING and not relation.is_to_body):
            is_state = clause.verb in ("have", "wear") and not clause.action
            verb = "" if is_state or relation.is_start else clause.verb
            yield from drafts_of(clause.doers, verb, relation)
        if places_object:
            yield from drafts_of(clause.objects, "", relation)


def _of_preposition(word: Word, cast: Cast) -> list[EventDraft]:
    """What is said straight of a noun: "a cake on a table"."""
    host, relation = host_of(word, cast), relation_of(word, cast)
    if host is None or host.tag in VERBS or relation is None or relation.is_to_setting:
        return []
    members = cast.meant(host)
    if word.lower == "of" and _made_parts(members, relation.partners):
        return []
    if host.role is NounRole.CONJUNCT and host.link and relation.text not in ("in", "with"):
        listed = host.link.listed()  # "a cat and a dog on a sofa"
        unplaced = (each for each in listed if each is host or not _is_placed(each))
        members = list(dict.fromkeys(member for each in unplaced for member in cast.meant(each)))
    _share_out(relation.partners, members)
    return list(drafts_of(members, "", relation))


def _is_placed(noun: Word) -> bool:
    """Whether a preposition of its own says where it is. "In" may only say what it wears."""
    return any(each.lower not in ("in", "with", "of") for each in noun.tagged(Tag.PREPOSITION))


def _of_participle(word: Word, cast: Cast) -> list[EventDraft]:
    """A crying boy cries, whereas a dining table does not dine."""
    verb = infinitive(word.lower)
    if not (word.link and word.lower.endswith("ing") and verb in PHRASING.acted_participles):
        return []
    return [EventDraft(member, verb) for member in cast.meant(word.link) if member.sort in BEINGS]


def _of_owner(word: Word, cast: Cast) -> list[EventDraft]:
    owned = cast.meant(word.link) if word.link else []
    if _made_parts(owned, cast.meant(word)):
        return []
    return [
        EventDraft(owner, "have", partner=thing, is_possessive=True)
        for owner in cast.meant(word)
        for thing in owned
        if thing.sort not in BEINGS and thing is not owner
    ]


def _made_parts(things: Sequence[Member], owners: Sequence[Member]) -> bool:
    """Notes that a door or a roof is part of its building, and says whether any was."""
    buildings = [each for each in owners if each.sort is Sort.BUILDING]
    parts = [each for each in things if buildings and each.noun.split()[-1] in PARTS]
    for part in parts:
        part.whole = buildings[0]
    return bool(parts)


def _share_out(things: Sequence[Member], holders: Sequence[Member]) -> None:
    """Three girls in hats have three hats."""
    for thing in things:
        if thing.is_vague and thing.sort not in BEINGS and total(holders) > 1:
            thing.count = total(holders)


def _with_prop(clause: Clause, word: Word, cast: Cast) -> Clause:
    """Brings in the ball of "plays soccer", unless the caption has named one."""
    lemma = verbs.lemma(word)
    cues = [(f"{lemma} {each.lower}", each) for each in word.serving(NounRole.OBJECT)]
    for cue, implier in [*cues, (lemma, word)]:
        noun = PHRASING.props.get(cue)
        if noun is None or clause.objects or not clause.doers:
            continue
        named = [each for each in cast.members if each.noun.split()[-1] == noun.split()[-1]]
        prop = named[0] if named else cast.add(Member(noun, Sort.THING, cast.mention(implier)))
        if verb := PHRASING.prop_verbs.get(noun):
            return replace(clause, action=ACTIONS[verb].name, objects=(prop,))
        return replace(clause, relations=(Relation("with", (prop,)), *clause.relations))
    return clause
