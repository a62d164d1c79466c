"""Chooses a verb's action, among those that its participants could carry out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.questions import Question
from core.language.syntax.lexicon import entries
from core.story.actions import ACTIONS, ROWS_OF_VERB, Action, action_of, classified, roles_of
from core.story.entity import Entity
from core.story.event import Event

_SURE = 0.2
_SURE_OF_HARM = 0.8  # if the table does not give the verb that sense
_CONCEIVABLE = 0.002  # below it, the table has another sense of the verb: "dropped out of school"
_LISTED = 0.5  # of the chances that the table is right, and that its action is
_FOR_GOOD = (("is", "gone"), ("is", "eaten"), ("is", "broken"), ("replaces", "original"))  # effects

# By the labelled stories. A thing may also travel, or be an action's `patient`.
_DONE_BY_THINGS = frozenset(
    entries("""be hang stand lie hover swing tremble dance turn shine flow blow blow-off blow-down
    blow-out hit bite touch scare spring-up vanish become hatch voice sing roar""")
)
_HARMS_A_THING = frozenset(entries("break open close topple chop chop-down cut burn light"))
_SEEN_WITH_NO_OBJECT = frozenset(entries("eat nibble dig paint kick"))

# What is seen of someone to whom an action is done, when nobody is seen to do it.
_UNDERGONE = {
    "kill": "die",
    "throw": "fall",
    "drop": "fall",
    "knock-off": "fall",
    "blow-off": "float",
    "blow-down": "topple",
    "chop-down": "topple",
    "catch": "trap",
    "release": "break-free",
    "lead": "walk",
    "drive-off": "flee",
    "build": "appear",
    "put": "be",
}


def action_for(
    event: Event, word: int, entities: Mapping[str, Entity], guesses: Guesses
) -> Action | None:
    """The likeliest that is possible for the verb at a word. None if nothing surely shows it."""
    senses = _senses(event, word, entities, guesses)
    if event.speech:
        name = next((each.name for each in senses), "say")
        name = "shout" if name == "cry" else name  # to cry "Help!" is not to weep
        return ACTIONS[name if ACTIONS[name].speaks or name == "voice" else "say"]
    readings = (replace(event, action=each.name) for each in senses)
    possible = [each for each in readings if _is_possible(each, entities)]
    return next(map(action_of, sorted(possible, key=_lacks_its_object)), None)


def undergone(
    event: Event, word: int, entities: Mapping[str, Entity], guesses: Guesses
) -> Action | None:
    """What shows a passive verb with no doer, whose subject is the event's actor."""
    for action in _senses(event, word, entities, guesses):
        is_a_state = action.posture or action.mentions("patient") or action.mentions("quality")
        is_its_own = action.is_transitive or action in ROWS_OF_VERB.get(event.verb, [])
        is_recast = not is_its_own and (action.is_journey or action.effects or action.face)
        seen = action if is_a_state or is_recast else ACTIONS.get(_UNDERGONE.get(action.name, ""))
        if seen and _is_possible(replace(event, action=seen.name), entities):
            return seen
    return None


def _senses(
    event: Event, word: int, entities: Mapping[str, Entity], guesses: Guesses
) -> Iterator[Action]:
    """The table's, unless the network is sure of another sense here. Then the network's."""
    chances = guesses.ranked(Question.ACTION, [word])
    rows = ROWS_OF_VERB.get(event.verb, [])
    phrasal = ROWS_OF_VERB.get(f"{event.verb} {event.relation}", [])
    listed = classified(event, entities).action
    if listed and listed != "know":
        is_near = event.object or event.relation in guesses.passage.lower[word + 1 : word + 3]
        is_phrasal = is_near and ACTIONS[listed] in phrasal
        is_conceivable = chances.get(listed, 1) > _CONCEIVABLE or not entities[event.actor].is_being
        agreement = chances.get(listed, 0) + guesses.of(Question.AS_LISTED)[word]
        if is_phrasal or (is_conceivable and agreement > _LISTED):
            yield ACTIONS[listed]
    for action in (ACTIONS[name] for name in chances if name in ACTIONS):
        felt = (each for each in action.effects[:1] if event.object or each.subject != "object")
        is_for_good = any(each[1:] in _FOR_GOOD for each in felt)
        is_guessed = action not in (*rows, *phrasal)
        if chances[action.name] <= (_SURE_OF_HARM if is_for_good and is_guessed else _SURE):
            return
        yield action


def _is_possible(event: Event, entities: Mapping[str, Entity]) -> bool:
    """Whether its actor is of a sort that does it, and its object of a sort that it is done to."""
    action = action_of(event)
    actor, thing = entities[event.actor], entities.get(roles_of(event)["object"] or "")
    needs_nobody = action.is_journey or action.mentions("patient") or action.name in _DONE_BY_THINGS
    if not (actor.is_being or needs_nobody):
        return False
    if action.name in _HARMS_A_THING:
        return not (thing or actor).is_being
    if "object is being" in action.takes:
        return bool(thing and thing.is_being)
    if (action.name, event.verb) == ("sink", "set"):
        return actor.is_in_the_sky
    if action.name == "become":
        return roles_of(event)["result"] is not None
    return thing is not None or action.name != "put"


def _lacks_its_object(event: Event) -> bool:
    """Whether it would be only a mime of changing something."""
    action = action_of(event)
    changes_it = any("object" in each for each in action.effects)
    return changes_it and not (roles_of(event)["object"] or action.name in _SEEN_WITH_NO_OBJECT)
