"""The beats of a sentence, and what they add to the cast: verbs, adjectives and implied props."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.language import verbs
from core.language.cast import Cast
from core.language.clauses import Clause, clause_of
from core.language.lexicon import BEINGS, PHRASING, Sort
from core.language.member import Member
from core.language.relations import Relation, host_of, relation_of
from core.language.words import QUOTE, VERBS, Role, Tag, Word


@dataclass(frozen=True)
class Draft:
    """A beat whose entities have no ids yet."""

    member: Member
    verb: str = ""
    relation: str = ""
    partner: Member | None = None
    speech: str | None = None


def beats_of(sentence: list[Word], cast: Cast) -> list[Draft]:
    """In the order of their words."""
    drafts: dict[Word, list[Draft]] = {}
    for word in sentence:
        if word.tag in VERBS:
            drafts[word] = _of_verb(word, cast)
        elif word.tag is Tag.PREPOSITION:
            drafts[word] = list(_of_preposition(word, cast))
        elif word.role is Role.OWNER and word.link:
            owned = cast.all_meant([word.link])[:1]
            things = [each for each in owned if each.sort not in BEINGS]
            drafts[word] = list(_pairs(cast.meant(word), "have", Relation("", tuple(things))))
    for word in sentence:
        if word.text == QUOTE:
            _add_speech(word, drafts, cast)
    return [draft for each in drafts.values() for draft in each]


def without_repeats(drafts: Sequence[Draft]) -> list[Draft]:
    """Each beat once, and "has" only where nothing more is said of the two."""
    ties = {
        frozenset((each.member, each.partner))
        for each in drafts
        if each.partner and not _is_mere_having(each)
    }
    kept = (
        each
        for each in drafts
        if not (_is_mere_having(each) and frozenset((each.member, each.partner)) in ties)
    )
    return list(dict.fromkeys(kept))


def _is_mere_having(draft: Draft) -> bool:
    return (draft.verb, draft.relation) in (("have", ""), ("", "with"))


def _of_verb(word: Word, cast: Cast) -> list[Draft]:
    if verbs.is_denied(word) or verbs.is_future(word):
        return []
    clause = clause_of(word, cast)
    for doer in clause.doers:
        doer.verbs += [clause.deed] if clause.deed else []
    if not verbs.happens(word):
        return []
    clause = _with_prop(clause, word, cast)
    _share_out(clause.objects, clause.doers)
    drafts = list(_of_clause(clause))
    is_told = any(draft.member in clause.doers for draft in drafts)
    if clause.verb and clause.verb not in PHRASING.light_verbs and not is_told:
        is_mutual = clause.verb in PHRASING.mutual and _total(clause.doers) > 1
        relation = "to" if is_mutual and clause.verb in PHRASING.addressing else ""
        drafts += _pairs(clause.doers, clause.verb, Relation(relation, is_mutual=is_mutual))
    return drafts


def _of_clause(clause: Clause) -> Iterator[Draft]:
    if clause.objects or clause.is_mutual:
        yield from _pairs(clause.doers, clause.verb, Relation("", clause.objects, clause.is_mutual))
    # In "has a crown on her head" and "puts a cake on the table", it is the object that is there.
    places_object = clause.verb in PHRASING.putting | {"have", "wear"}
    for relation in clause.relations:
        if clause.objects and (relation.is_to_body or places_object) and relation.text != "with":
            if clause.verb in PHRASING.putting and not relation.is_to_body:
                yield from _pairs(clause.doers, clause.verb, relation)
            is_held = clause.verb == "wear" and not relation.is_to_body
            yield from _pairs(clause.doers if is_held else clause.objects, "", relation)
        else:
            verb = "" if clause.verb in PHRASING.light_verbs else clause.verb
            yield from _pairs(clause.doers, verb, relation)


def _of_preposition(word: Word, cast: Cast) -> Iterator[Draft]:
    host, relation = host_of(word, cast), relation_of(word, cast)
    if host and host.tag not in VERBS and relation and not relation.is_to_setting:
        members = cast.meant(host)
        if host.role is Role.CONJUNCT and host.link and relation.text not in ("in", "with"):
            members = cast.all_meant([host.link])  # "a cat and a dog on a sofa"
        _share_out(relation.partners, members)
        yield from _pairs(members, "", relation)


def _pairs(doers: Sequence[Member], verb: str, relation: Relation) -> Iterator[Draft]:
    for doer in doers:
        if relation.is_mutual:
            partners = [each for each in doers if each is not doer or each.count > 1]
        else:
            partners = [each for each in relation.partners if each is not doer]
        if not (relation.partners or relation.is_mutual) and (
            verb != "have" and (verb or relation.text)
        ):
            yield Draft(doer, verb, relation.text)
        for partner in partners:
            yield Draft(doer, verb, relation.text, partner)


def _share_out(things: Sequence[Member], holders: Sequence[Member]) -> None:
    """Three girls in hats have three hats."""
    for thing in things:
        is_bare_plural = thing.is_vague and thing.sort in (Sort.CLOTHING, Sort.THING)
        if is_bare_plural and _total(holders) > 1:
            thing.count = _total(holders)


def _with_prop(clause: Clause, word: Word, cast: Cast) -> Clause:
    """ "Plays soccer" brings a ball."""
    lemma = verbs.lemma(word)
    cues = [(f"{lemma} {each.lower}", each) for each in word.serving(Role.OBJECT)]
    for cue, implier in [*cues, (lemma, word)]:
        noun = PHRASING.props.get(cue)
        if noun is None or clause.objects or not clause.doers:
            continue
        head = noun.split()[-1]
        named = [each for each in cast.members if each.noun.split()[-1] == head]
        prop = named[0] if named else cast.add(Member(noun, Sort.THING, cast.mention(implier)))
        if verb := PHRASING.prop_verbs.get(noun):
            return replace(clause, verb=verb, objects=(prop,))
        return replace(clause, relations=(Relation("with", (prop,)), *clause.relations))
    return clause


def _add_speech(quote: Word, drafts: dict[Word, list[Draft]], cast: Cast) -> None:
    """Gives the words to the nearest verb of speaking, or else to whoever acts nearest."""
    speech = cast.caption[quote.start + 1 : quote.end - 1].strip().rstrip(",")
    acting = [word for word in drafts if word.tag in VERBS and drafts[word]]
    acting.sort(key=lambda word: min(abs(word.start - quote.end), abs(quote.start - word.end)))
    for word in acting:
        first = drafts[word][0]
        if verbs.lemma(word) in PHRASING.speaking and first.speech is None:
            drafts[word][0] = replace(first, speech=speech or None)
            return
    speakers = [drafts[word][0].member for word in acting] or cast.all_meant(quote.sentence)
    speakers = [each for each in speakers or cast.last_subjects if each.sort in BEINGS]
    if speakers and speech:
        drafts[quote] = [Draft(speakers[0], "say", speech=speech)]


def _total(members: Sequence[Member]) -> int:
    return sum(member.count for member in members)
