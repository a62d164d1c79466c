"""Who and what the director can call on, sorted by the parts that they can play."""

import tomllib
from collections.abc import Callable
from functools import cached_property

from core.library.anchors import kind_of
from core.library.library import Library
from core.library.segment import Record
from core.paths import RESOURCES
from core.scene.placement import Variant
from core.starter.props import habitats

PHRASES = tomllib.loads((RESOURCES / "director" / "phrases.toml").read_text("utf-8"))
WORN_AT = {"band": "head", "lenses": "eyes", "collar": "neck"}

_LARGEST_MOUNT = 3.2  # metres wide
_FAMILIAR = 6  # how much more often than the rest the commonest kinds of subject are cast


class Troupe:
    """Each pool is a list of subjects, in which the everyday ones stand several times."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.habitats = habitats()
        self.actions = {
            subject: {record.action: record for record in records}
            for subject, records in library.subjects.items()
        }
        self.anchors = {
            subject: library.segment(records[0].id).outline(0.0, Variant()).anchors
            for subject, records in library.subjects.items()
        }
        pool, lives, has = self._pool, self._lives, self.has_anchor
        self.people = pool(lambda it: it.is_character)
        self.animals = pool(lambda it: "animal" in it.kinds and not lives(it, "water"))
        self.swimmers = pool(lambda it: "animal" in it.kinds and lives(it, "water"))
        self.vehicles = pool(lambda it: "vehicle" in it.kinds and not lives(it, "air"))
        self.fliers = pool(lambda it: lives(it, "air"))
        self.heavens = pool(lambda it: lives(it, "sky"))
        self.small = pool(lambda it: lives(it, "small"))
        self.worn = pool(lambda it: bool(WORN_AT.keys() & self.anchors[it.subject].keys()))
        self.large = pool(lambda it: lives(it, "ground", "water", "wall") and not _is_alive(it))
        self.seats = pool(lambda it: has(it.subject, "seat") and not _is_mobile(it))
        self.beds = pool(lambda it: has(it.subject, "seat") and bool({"bed", "crib"} & {*it.nouns}))
        self.surfaces = pool(lambda it: has(it.subject, "top") and not _is_mobile(it))
        self.mounts = pool(
            lambda it: has(it.subject, "seat") and _is_mobile(it) and it.width < _LARGEST_MOUNT
        )
        self.closed_vehicles = pool(lambda it: has(it.subject, "glass"))
        self.shelters = [*PHRASES["words"]["shelters"] * _FAMILIAR, *self.labelled("building")]
        self.missiles = self.labelled("ball", "frisbee", "football", "baseball", "boomerang")

    def has_anchor(self, subject: str, kind: str) -> bool:
        return any(kind_of(name) == kind for name in self.anchors[subject])

    def labelled(self, *labels: str) -> list[str]:
        return [subject for label in labels for subject in self._by_label.get(label, ())]

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for subject, records in self.library.subjects.items():
            for label in () if records[0].is_character else records[0].labels:
                found.setdefault(label, []).append(subject)
        return found

    def _lives(self, record: Record, *where: str) -> bool:
        return self.habitats.get(record.subject) in where

    def _pool(self, suits: Callable[[Record], bool]) -> list[str]:
        return [
            subject
            for subject, records in self.library.subjects.items()
            if suits(records[0])
            for _ in range(_FAMILIAR if _is_familiar(records) else 1)
        ]


def _is_familiar(records: list[Record]) -> bool:
    record = records[0]
    if record.is_character:
        return record.subject in PHRASES["names"]
    return (
        len(records) > 1
        or "furniture" in record.kinds
        or record.subject in PHRASES["words"]["familiar"]
    )


def _is_alive(record: Record) -> bool:
    return record.is_character or "animal" in record.kinds


def _is_mobile(record: Record) -> bool:
    return _is_alive(record) or "vehicle" in record.kinds
