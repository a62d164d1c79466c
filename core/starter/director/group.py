"""Actors who have to do with each other, and the beats that say so."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from core.library.anchors import kind_of
from core.starter.director.actor import Actor
from core.starter.director.troupe import PHRASES, Troupe

_SAME_ROW = 0.6  # actors within this many metres of depth would collide
_ELBOW_ROOM = 0.2
_SEAT_HEIGHT = 0.35  # a sitter's own hips are this far above their foot point


class Line(NamedTuple):
    """A beat, among actors that have no ids yet."""

    doer: Actor
    verb: str
    relation: str
    partner: Actor | None


@dataclass
class Group:
    troupe: Troupe
    chance: Random
    room: float  # the share of a full walk that fits in the frame
    actors: list[Actor] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    side: int | None = None  # of the frame, if the caption says: -1, 0 or 1

    def sometimes(self, probability: float) -> bool:
        return self.chance.random() < probability

    def either_side(self) -> int:
        return self.chance.choice((-1, 1))

    def cast(self, *pools: Sequence[str]) -> Actor:
        """A new actor from one of these pools, each pool as likely as another."""
        subject = self.chance.choice(self.chance.choice(pools))
        actions = self.troupe.actions[subject]
        record = next(iter(actions.values()))
        labels = record.nouns[:1] if self.sometimes(0.7) else record.nouns
        if record.is_character and self.sometimes(0.12):
            labels = record.labels
        actor = Actor(actions, self.chance.choice(labels))
        if subject in PHRASES["names"] and self.sometimes(0.3):
            actor.noun, actor.name = subject, self.chance.choice(PHRASES["names"][subject])
        else:
            self._describe(actor)
        if self.troupe.habitats.get(subject) == "wall":
            actor.row, actor.lift = -2.0, 1.1
        self.actors.append(actor)
        return actor

    def someone(self) -> Actor:
        return self.cast(*[self.troupe.people] * 3, self.troupe.animals)

    def anything(self) -> Actor:
        troupe = self.troupe
        return self.cast(troupe.people, troupe.animals, troupe.large, troupe.large, troupe.small)

    def say(self, phrases: str, doer: Actor, partner: Actor | None = None) -> None:
        """Add a beat in one of the wordings that phrases.toml lists under this heading."""
        verb, relation = self.chance.choice(PHRASES["beats"][phrases]).split("|")
        self.lines.append(
            Line(doer, self._posture_verb(doer) if verb == "*" else verb, relation, partner)
        )

    def say_gesture(
        self, gesture: str, doer: Actor, relation: str = "", partner: Actor | None = None
    ) -> None:
        acted = doer.actions.get(f"stand.{gesture}") or doer.actions.get(gesture)
        verb = self.word_among(acted.verbs[-1]) if acted else gesture
        verb = PHRASES["particles"].get(verb, verb)
        self.lines.append(Line(doer, verb, relation, partner))

    def word_among(self, synonyms: Sequence[str]) -> str:
        return synonyms[0] if self.sometimes(0.6) else self.chance.choice(synonyms)

    def put_beside(self, actor: Actor, other: Actor, side: int = 0, gap: float = 0.25) -> None:
        """On the given side, else the emptier one, and past whoever is already there."""
        actor.row += other.root.row * (not other.root.lift)
        sides = [side] if side else self.chance.sample((-1, 1), 2)
        spots = [self._clear_spot(actor, other.root, way, gap) for way in sides]
        actor.x = min(spots, key=lambda x: round(abs(x - other.x), 1))

    def put_on(self, actor: Actor, support: Actor, kind: str) -> bool:
        """Attach an actor to the first free anchor of a kind, if there is one."""
        anchors = self.troupe.anchors[support.record.subject]
        stated = [name for name in anchors if kind_of(name) == kind] or [kind]
        free = [name for name in stated if name not in {it.anchor for it in support.load}]
        if not free:
            return False
        actor.support, actor.anchor, actor.row, actor.lift = support, free[0], 0.0, 0.0
        actor.x = support.x + (anchors[free[0]].x * support.size if free[0] in anchors else 0.0)
        raised = -anchors[free[0]].y * support.size if free[0] in anchors else support.height
        actor.perch = raised - _SEAT_HEIGHT * (actor.posture in ("sit", "ride", "swing"))
        support.load.append(actor)
        return True

    def dismiss(self, actor: Actor) -> None:
        self.actors.remove(actor)

    def _clear_spot(self, actor: Actor, other: Actor, side: int, gap: float) -> float:
        half = actor.width / 2
        x = other.x + side * (other.width / 2 + gap + half)
        standing = [it for it in self.actors if it.root is it and it is not actor and not it.aloft]
        for it in sorted(standing, key=lambda it: side * it.x):
            clearance = it.width / 2 + half + min(gap, _ELBOW_ROOM)
            if abs(it.row - actor.row) < _SAME_ROW and abs(it.x - x) < clearance - 0.01:
                x = it.x + side * clearance
        return x

    def _posture_verb(self, actor: Actor) -> str:
        if actor.is_alive and actor.gesture != "sleep":
            plain = Actor(actor.actions, actor.noun, posture=actor.posture).record
            if plain.verbs and (plain.action or actor.posture == "stand"):
                return self.word_among(plain.verbs[0])
        if actor.is_alive:
            return (
                actor.gesture if actor.gesture == "sleep" else actor.posture.replace("floor", "sit")
            )
        if actor.aloft or not actor.path:
            return "fly" if actor.path else self.chance.choice(("stand", "sit", "lie", ""))
        return self.chance.choice(("drive", "drive", "move", "go", "roll", "travel", "speed"))

    def _describe(self, actor: Actor) -> None:
        record, words = actor.record, []
        if record.adjectives and self.sometimes(0.8 if record.is_character else 0.2):
            words.append(self.chance.choice(record.adjectives))
        if self.sometimes(0.07):
            adjective, actor.size = self.chance.choice(list(PHRASES["sizes"].items()))
            actor.fit(max(record.height, 3.2), max(record.width, 3.6))
            words.append(adjective)
        if self.sometimes(0.25):
            offered = [record.offers.get("colour", {}), record.offers.get("mood", {})]
            choices = [
                word for values in offered for found in values.values() for word in found[:2]
            ]
            words.append(self.chance.choice(choices or PHRASES["words"]["plain_adjectives"]))
        actor.adjectives = tuple(words)
