"""Visual Relationship Detection (Lu et al. 2016): each relation is a layout without pixels."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import FiniteFloat, NonNegativeInt, TypeAdapter

from core.datasets.importing import (
    DatasetPart,
    ImportCounts,
    RecordError,
    not_found,
    read_json,
    split_by_hash,
    validated,
)
from core.language.syntax.lexicon import infinitive
from core.library.disk.batch import ImportBatch
from core.library.disk.clips import Clip, ClipAppearance
from core.library.entries import Provenance, Side
from core.scene.geometry import Box
from core.scene.reading import Beat, Mention, Reading, SceneEntity

_FILES = ("annotations_train.json", "annotations_test.json", "objects.json", "predicates.json")
_VALIDATION = 0.1  # of the training pictures, since the data set has no such split
_NOT_VERBS = frozenset(
    {"above", "across", "adjacent", "against", "at", "behind", "below", "beneath", "beside", "by"}
    | {"in", "inside", "near", "next", "on", "outside", "over", "taller", "under", "with"}
)


@dataclass(frozen=True)
class _Thing:
    category: NonNegativeInt
    bbox: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]

    @property
    def box(self) -> Box:
        top, bottom, left, right = self.bbox
        if top >= bottom or left >= right:
            raise RecordError("a box is empty.")
        return Box(left, top, right, bottom)


@dataclass(frozen=True)
class _Relation:
    subject: _Thing
    predicate: NonNegativeInt
    object: _Thing


@dataclass(frozen=True)
class _Size:
    width: Side
    height: Side


_RELATION, _SIZE = TypeAdapter(_Relation), TypeAdapter(_Size)


def parts(folder: Path) -> list[DatasetPart]:
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise not_found("VRD", folder, ", ".join(missing))
    nouns, predicates = (read_json(folder / name, list[str]) for name in _FILES[2:])
    found = []
    for half in ("train", "test"):
        listed = folder / f"{half}_image_metadata.json"
        sizes = read_json(listed, dict[str, Any]) if listed.is_file() else {}
        release = _Half(folder, half, nouns, predicates, sizes)
        pictures = read_json(folder / f"annotations_{half}.json", dict[str, list[Any]])
        found += [
            DatasetPart(name, (half, relations), partial(release.add, name, relations))
            for name, relations in pictures.items()
            if relations
        ]
    return found


@dataclass(frozen=True)
class _Half:
    folder: Path
    name: str
    nouns: list[str]
    predicates: list[str]
    sizes: dict[str, Any]

    def add(
        self, picture: str, relations: list[Any], batch: ImportBatch, tally: ImportCounts
    ) -> None:
        source = Provenance(picture, self._size(picture))
        split = "test" if self.name == "test" else split_by_hash(picture, _VALIDATION)
        for number, record in enumerate(relations, 1):
            try:
                relation = validated(_RELATION, record)
                boxes = {"subject": relation.subject.box, "object": relation.object.box}
                shown = tuple(
                    ClipAppearance(role, boxes=((0.0, box),)) for role, box in boxes.items()
                )
                reading = self._reading(relation)
                batch.add_clip(Clip(reading=reading, appearances=shown, source=source, split=split))
            except RecordError as error:
                tally.skip(f"{picture}, relation {number}", error)

    def _size(self, picture: str) -> tuple[int, int]:
        if picture in self.sizes:
            size = validated(_SIZE, self.sizes[picture])
            return size.width, size.height
        pictures = self.folder / "sg_dataset" / f"sg_{self.name}_images"
        try:
            with Image.open(pictures / Path(picture).name) as opened:
                return opened.size
        except OSError as error:
            raise RecordError("its size is not listed, and its picture is missing.") from error

    def _reading(self, relation: _Relation) -> Reading:
        try:
            subject, partner = (
                self.nouns[thing.category] for thing in (relation.subject, relation.object)
            )
            predicate = self.predicates[relation.predicate]
        except IndexError as error:
            raise RecordError("its category or predicate is not listed.") from error
        first, _, rest = predicate.partition(" ")
        verb, place = ("", predicate) if first in _NOT_VERBS else (infinitive(first), rest)
        caption = f"{subject} {predicate} {partner}"
        end, verbs = len(caption), (verb,) if verb else ()
        entities = (
            SceneEntity("subject", subject, Mention(subject, 0, len(subject)), verbs=verbs),
            SceneEntity("object", partner, Mention(partner, end - len(partner), end)),
        )
        return Reading(caption, entities, (Beat("subject", verb, place, "object"),))
