"""What a step is called and which colour marks it, alike in every view."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor

from core.language.syntax.words import PRONOUNS
from core.scene.reading import Beat, Reading, SceneEntity
from core.scene.scene import Step
from core.scene.text import DETERMINERS
from widgets.common.theme import entity_colour, theme

if TYPE_CHECKING:  # it imports NumPy, which the first paint does without
    from core.library.segment import Record

BACKGROUND = Step("")
"""Choosing the background is the editor's first step. No entity has this id."""

# The first that fits is used. lemminflect would hold up the GUI thread to load its tables.
_THIRD_PERSON_ENDINGS = (
    (r"^be$", "is"),
    (r"^have$", "has"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(s|x|z|ch|sh|[^o]o)$", r"\1es"),
)


def step_name(reading: Reading, step: Step) -> str:
    """A step's name: the caption's own words where they name one thing ("a couch", "girl 2")."""
    if step == BACKGROUND:
        return _mid_sentence(reading.setting.text) if reading.setting else "Background"
    entity = reading.entity(step.entity)
    if entity.count > 1:
        return f"{entity.noun} {entity.individuals.index(step.entity) + 1}"
    return entity_name(entity)


def entity_name(entity: SceneEntity) -> str:
    """Its first mention, unless that only points back to an earlier scene, as "they" does."""
    mention = entity.mention.text if entity.mention else ""
    if entity.kind and entity.name and entity.name.casefold() not in mention.casefold():
        return entity.name
    return entity.noun if mention.lower() in {"", *PRONOUNS} else _mid_sentence(mention)


def beat_phrase(beat: Beat, partner: str) -> str:
    """A beat without its entity: "sits on a couch", "picks it up" or "is under it"."""
    if not (beat.verb or beat.relation):
        return ""
    verb, _, particle = (beat.verb or "be").partition(" ")
    rest = (particle, beat.relation, partner) if beat.relation else (partner, particle)
    return " ".join(filter(None, (third_person(verb), *rest)))


def beat_phrases(beats: Iterable[tuple[Beat, str]]) -> list[str]:
    """Phrases for beats and their partners' names, with each verb said once.

    An example is "throws a ball to a dog".
    """
    phrases: list[str] = []
    verb = ""
    for beat, partner in beats:
        if beat.verb and beat.verb == verb and beat.relation and partner:
            phrases[-1] += f" {beat.relation} {partner}"
        else:
            phrases.append(beat_phrase(beat, partner))
        verb = "" if beat.relation else beat.verb
    return phrases


def step_colour(reading: Reading, step: Step) -> QColor:
    if step == BACKGROUND:
        return QColor(theme().setting)
    return entity_colour(reading.entities.index(reading.entity(step.entity)))


def spoken(name: str) -> str:
    """A library's name for something, in plain words: "old-man", "sit.talk"."""
    return name.replace("-", " ").replace(".", ", ")


def subject_names(records: Iterable["Record"]) -> dict[str, str]:
    """What to call each record's subject: the user's own first, and of those the named first.

    Two cut-outs of a cow are "cow" and "cow 2".
    """
    subjects = {record.subject: record for record in records}
    own = (record for record in subjects.values() if record.is_own)
    seen, names = Counter[str](), {}
    for record in sorted(own, key=lambda record: not record.name):
        name = record.name.title() or next(iter(record.nouns), "thing")
        seen[name] += 1
        names[record.subject] = f"{name} {seen[name]}" if seen[name] > 1 else name
    return names | {subject: spoken(subject) for subject in sorted(subjects.keys() - names.keys())}


def third_person(verb: str) -> str:
    """As "sits" is of "sit"."""
    for ending, replacement in _THIRD_PERSON_ENDINGS:
        if re.search(ending, verb):
            return re.sub(ending, replacement, verb)
    return f"{verb}s"


def _mid_sentence(words: str) -> str:
    first, space, rest = words.partition(" ")
    return first.lower() + space + rest if first.lower() in DETERMINERS else words
