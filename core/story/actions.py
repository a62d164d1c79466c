"""The one table of what verbs do, resources/story/actions.toml, and finding an event's row."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from core.story.entity import Entity, Nature
from core.story.event import Event
from core.story.nouns import Sort, sort_of
from core.story.tables import phrases, table
from core.story.ways import SOURCES


class Condition(NamedTuple):
    """A need or an effect. Its subject is a role, and its argument a role or a word."""

    subject: str
    predicate: str  # "at", "holds", "is", "is not", ...
    argument: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        subject, *predicate, argument = text.split()
        return cls(subject, " ".join(predicate), argument)


class Move(NamedTuple):
    """What is seen of one role: it takes a `pose`, must `go`, or must `emit` an effect."""

    role: str
    kind: str
    arguments: tuple[str, ...]  # the poses, best first; how it goes; or the effect

    @classmethod
    def parse(cls, text: str) -> "Move":
        role, kind, *arguments = text.split()
        return cls(role, kind, tuple(arguments))


class Feeling(NamedTuple):
    """The mood that one role shows while the action lasts, unless the story gives it another."""

    role: str
    mood: str
    verbs: tuple[str, ...]  # if there are any, only these have it

    @classmethod
    def parse(cls, text: str) -> "Feeling":
        feeling, _, verbs = text.partition(" if ")
        role, mood = feeling.split()
        return cls(role, mood, tuple(verbs.split()))


class ActionSound(NamedTuple):
    """What is heard of one role, by its name in resources/sounds/sounds.toml."""

    role: str
    name: str
    at: float | None  # how far through the action; None is when its effects begin

    @classmethod
    def parse(cls, text: str) -> "ActionSound":
        sound, _, share = text.partition(" at ")
        role, name = sound.split()
        return cls(role, name, float(share) if share else None)


@dataclass(frozen=True, eq=False)
class Action:
    """A row of the table, whose first lines explain the fields."""

    name: str
    verbs: tuple[str, ...] = ()
    idioms: tuple[str, ...] = ()
    coming: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    needs: tuple[Condition, ...] = ()
    effects: tuple[Condition, ...] = ()
    moves: tuple[Move, ...] = ()
    moods: tuple[Feeling, ...] = ()
    sounds: tuple[ActionSound, ...] = ()
    way: str = ""
    seconds: float = 3.0
    lasts: bool = False
    continues: bool = False
    speaks: bool = False
    hands: bool = False
    empty_handed: bool = False
    restores: bool = False
    face: bool = False
    mutual: str | None = None
    at: float = 0.0
    until: float = 1.0
    still: str | None = None
    tool: str | None = None
    object: str | None = None
    surface: str | None = None
    place: str | None = None

    def moves_of(self, kind: str) -> list[Move]:
        return [move for move in self.moves if move.kind == kind]

    def mentions(self, role: str) -> bool:
        conditions = (*self.needs, *self.effects)
        named = [word for subject, _, argument in conditions for word in (subject, argument)]
        return role in named or any(move.role == role for move in self.moves)

    @property
    def holds_its_object(self) -> bool:
        """Whether anyone does, before it or after."""
        return any(each[1:] == ("holds", "object") for each in (*self.needs, *self.effects))

    @property
    def verb(self) -> str:
        """Its plainest verb, without any particle."""
        return (*self.verbs, *self.idioms, self.name)[0].partition(" ")[0]

    @property
    def is_journey(self) -> bool:
        """Whether its actor travels, on foot or on its object."""
        return any(move.role != "object" for move in self.moves_of("go"))

    @property
    def is_transitive(self) -> bool:
        """Whether it can be done to something."""
        return any(map(self.mentions, ("object", "patient", "partner", "result")))

    @property
    def is_sustained(self) -> bool:
        """Whether it goes on to the end of its turn, however long that is."""
        return self.lasts or self.continues

    @property
    def posture(self) -> str | None:
        """The one in which it leaves its actor."""
        rests = (each for each in self.effects if each[:2] == ("actor", "rests"))
        return next((each.argument for each in rests), None)

    @property
    def is_shown(self) -> bool:
        return bool(self.moves or self.effects or self.needs)


def _action(name: str, row: dict[str, Any]) -> Action:
    lists: dict[str, Any] = {
        "verbs": phrases(row.get("verbs", "")),
        "idioms": phrases(row.get("idioms", "")),
        "coming": phrases(row.get("coming", "")),
        "takes": tuple(row.get("takes", ())),
        "needs": tuple(map(Condition.parse, row.get("needs", ()))),
        "effects": tuple(map(Condition.parse, row.get("effects", ()))),
        "moves": tuple(map(Move.parse, row.get("moves", ()))),
        "moods": tuple(map(Feeling.parse, row.get("moods", ()))),
        "sounds": tuple(map(ActionSound.parse, row.get("sounds", ()))),
    }
    return Action(name, **row | lists)


def _rows_of_each_verb() -> dict[str, list[Action]]:
    """Those that ask more of an event come first, and what shows nothing comes last."""
    rows = defaultdict(list)
    for action in sorted(ACTIONS.values(), key=lambda row: (not row.is_shown, -len(row.takes))):
        for verb in action.verbs:
            rows[verb].append(action)
    return dict(rows)


ACTIONS = {name: _action(name, row) for name, row in table("actions").items()}
IDIOMS = {idiom: action for action in ACTIONS.values() for idiom in action.idioms}
ROWS_OF_VERB = _rows_of_each_verb()
COMING = frozenset(verb for action in ACTIONS.values() for verb in action.coming)
"""The verbs that bring their actor into the picture, where others would take it out."""

_UNLISTED = Action("", lasts=True)  # of a verb that no row has: a segment's label may still show it


def verbs_of(*names: str) -> frozenset[str]:
    """The verbs that mean these actions with no particle."""
    return frozenset(verb for name in names for verb in ACTIONS[name].verbs if " " not in verb)


def verbs_where(holds: Callable[[Action], object]) -> frozenset[str]:
    """The verbs of all the actions of which something holds."""
    return verbs_of(*(name for name, action in ACTIONS.items() if holds(action)))


def pose_words(*names: str) -> frozenset[str]:
    """The labels that show the actors of these actions."""
    moves = (
        move for name in names for move in ACTIONS[name].moves_of("pose") if move.role != "object"
    )
    return frozenset(word for move in moves for each in move.arguments for word in each.split("+"))


def action_of(event: Event) -> Action:
    """Its row. A saved event may name one that this version lacks."""
    return ACTIONS.get(event.action or "", _UNLISTED)


def roles_of(event: Event) -> dict[str, str | None]:
    """The entity in each role that a row can name. docs/actions.md explains them.

    What follows a verb's own particle is its object, if its row wants one: "picks up a ball".
    """
    actor, thing, target = event.actor, event.object, event.target
    action = action_of(event)
    wants_only_an_object = action.mentions("object") and not action.mentions("target")
    if thing is None and wants_only_an_object and _phrase(event) in action.verbs:
        thing, target = target, None
    return {
        "actor": actor,
        "object": thing,
        "target": target,
        "patient": thing or actor,
        "doer": actor if thing else None,
        "partner": thing or target,
        "source": target if event.relation in SOURCES else None,
        "material": target if event.relation in ("of", "from", "out of", "with") else None,
        "result": target or thing,
        "original": thing if thing and target else actor,
    }


def classified(event: Event, entities: Mapping[str, Entity]) -> Event:
    """The event with the row that its verb, particle and participants call for, if any does."""
    of_verb = ROWS_OF_VERB.get(event.verb or "be", [])
    rows = (*ROWS_OF_VERB.get(_phrase(event), []), *of_verb)
    readings = (replace(event, action=action.name) for action in rows)
    fitting = next((reading for reading in readings if _fits(reading, entities)), None)
    alike = (row for row in of_verb if row.mentions("object") == bool(event.object))
    nearest = next(alike, None) or next(iter(of_verb), None)
    return fitting or replace(event, action=nearest.name if nearest else None)


def _phrase(event: Event) -> str:
    """Its verb and preposition: "end at", of "ends at the top"."""
    return f"{event.verb or 'be'} {event.relation.partition(' the ')[0]}"


def _fits(event: Event, entities: Mapping[str, Entity]) -> bool:
    action, roles = action_of(event), roles_of(event) | {"quality": event.quality or None}
    for requirement in action.takes:
        match requirement.split():
            case ["no", role]:
                is_met = roles[role] is None
            case [role]:
                is_met = roles[role] is not None
            case [role, "is", sort]:
                entity = entities.get(roles[role] or "")
                is_met = entity is not None and _is_of_sort(entity, sort)
            case _:
                raise ValueError(f"{action.name} takes {requirement!r}, which means nothing.")
        if not is_met:
            return False
    return True


def _is_of_sort(entity: Entity, sort: str) -> bool:
    """A moon that speaks is both a being and a thing."""
    is_thing = entity.nature is Nature.THING or sort_of(entity.common_noun) is Sort.THING
    sorts = {
        "being": entity.is_being,
        "animal": entity.is_animal and not entity.has_hands,
        "clothing": entity.is_clothing,
        "portable": entity.is_portable,
        "vehicle": entity.is_vehicle,
    }
    return (sorts | {"thing": is_thing})[sort]
