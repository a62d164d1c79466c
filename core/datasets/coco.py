"""COCO (Lin et al. 2014): masks become segments, and each caption a clip of those that it names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pydantic import TypeAdapter

from core.datasets.coco_masks import Instance
from core.datasets.importing import (
    DatasetPart,
    ImportCounts,
    Read,
    RecordError,
    find,
    height_of,
    not_found,
    read_json,
    split_by_hash,
    validated,
)
from core.errors import CraftError
from core.library.disk.batch import ImportBatch
from core.library.disk.clips import Clip, ClipAppearance
from core.library.disk.stored_records import exemplar
from core.library.entries import MAX_WORDS, ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.library.segment import Pixels
from core.scene.reading import Reading, SceneEntity
from core.starter.library import starter_library

MIN_AREA = 32 * 32  # pixels: COCO's own bound for "small", below which a cut-out is a smudge
_VALIDATION, _TEST = 0.1, 0.2  # of the pictures of a release that comes as one file
_EVERYDAY = {  # what captions call a category, beyond the synonyms that the starter world knows
    "baseball bat": "bat",
    "baseball glove": "glove",
    "cell phone": "phone",
    "dining table": "table",
    "fire hydrant": "hydrant",
    "person": "people",
    "potted plant": "plant",
    "skis": "ski",
    "sports ball": "ball",
    "stop sign": "sign",
    "tennis racket": "racket",
    "wine glass": "glass",
}


@dataclass(frozen=True)
class _Picture:
    id: int
    file_name: str


@dataclass(frozen=True)
class _Category:
    id: int
    name: str


@dataclass(frozen=True)
class _File:
    images: list[_Picture]
    annotations: list[dict[str, Any]]
    categories: tuple[_Category, ...] = ()

    def by_picture(self) -> Mapping[str, list[dict[str, Any]]]:
        grouped = defaultdict(list)
        for annotation in self.annotations:
            grouped[str(annotation.get("image_id"))].append(annotation)
        return grouped


_INSTANCE = TypeAdapter(Instance)


def parts(folder: Path, read: Read) -> list[DatasetPart]:
    files = find((folder, folder / "annotations"), "instances*.json")
    if not files:
        raise not_found("COCO", folder, "instances*.json, there and in annotations/")
    return [part for file in files for part in _parts(folder, file, read, len(files) > 1)]


def _parts(folder: Path, file: Path, read: Read, is_split: bool) -> Iterator[DatasetPart]:
    name = file.stem.removeprefix("instances").lstrip("_")  # such as "val2017"
    places = (folder / "images" / name, folder / name) if name else ()
    pictures = next((place for place in (*places, folder / "images") if place.is_dir()), None)
    if pictures is None:
        raise not_found(
            "COCO's pictures", folder, " or ".join(f"{part}/" for part in (name, "images") if part)
        )
    instances = read_json(file, _File)
    captions_file = file.with_name(file.name.replace("instances", "captions", 1))
    captions = read_json(captions_file, _File).by_picture() if captions_file.is_file() else {}
    categories = {category.id: category.name.lower() for category in instances.categories}
    masks = instances.by_picture()
    for picture in instances.images:
        split = split_by_hash(picture.file_name, _VALIDATION, 0.0 if is_split else _TEST)
        photo = _Photo(
            path=pictures / Path(picture.file_name).name,
            split="test" if is_split and "train" not in name else split,
            annotations=masks.get(str(picture.id), []),
            captions=[str(row.get("caption", "")) for row in captions.get(str(picture.id), ())],
            categories=categories,
        )
        yield DatasetPart(
            picture.file_name, (photo.annotations, photo.captions), partial(photo.add, read)
        )


@dataclass(frozen=True, eq=False)
class _Subject:
    category: str
    mask: Pixels


@dataclass(frozen=True)
class _Photo:
    path: Path
    split: str
    annotations: list[dict[str, Any]]
    captions: list[str]
    categories: Mapping[int, str]

    def add(self, read: Read, batch: ImportBatch, tally: ImportCounts) -> None:
        pixels = self._pixels()
        source = Provenance(self.path.name, (pixels.shape[1], pixels.shape[0]))
        subjects = sorted(
            self._subjects(pixels, tally), key=lambda subject: -np.count_nonzero(subject.mask)
        )
        tied = [(reading, _ties(reading, subjects)) for reading in self._readings(read, tally)]
        segments = {}
        for subject in subjects:
            entities = [ties[subject] for _, ties in tied if subject in ties]
            frame, words = ReelFrame(np.dstack([pixels, subject.mask])), _words(subject, entities)
            entry = batch.add_segment([frame], source, words, height=height_of(subject.category))
            segments[subject] = entry.id
        for reading, ties in tied:
            # "Man" stays the entity's noun, and its category becomes the noun that fits it.
            kinds = {entity.id: subject.category for subject, entity in ties.items()}
            entities = [
                replace(entity, kind=kinds.get(entity.id, entity.kind))
                for entity in reading.entities
            ]
            reading = replace(reading, entities=tuple(entities))
            if shown := tuple(
                ClipAppearance(entity.id, segments[subject]) for subject, entity in ties.items()
            ):
                clip = Clip(reading=reading, appearances=shown, source=source, split=self.split)
                batch.add_clip(clip)

    def _pixels(self) -> Pixels:
        try:
            with Image.open(self.path) as picture:  # unturned, as its masks were drawn
                return np.asarray(picture.convert("RGB"))
        except (OSError, Image.DecompressionBombError) as error:
            raise RecordError(f"{self.path} is missing or damaged.") from error

    def _subjects(self, pixels: Pixels, tally: ImportCounts) -> Iterator[_Subject]:
        for annotation in self.annotations:
            try:
                instance = validated(_INSTANCE, annotation)
                if instance.category_id not in self.categories:
                    raise RecordError("its category is not listed.")
                mask = instance.mask(*pixels.shape[:2])
                if not instance.iscrowd and np.count_nonzero(mask) >= MIN_AREA:
                    yield _Subject(self.categories[instance.category_id], mask)
            except RecordError as error:
                tally.skip(f"{self.path.name}, instance {annotation.get('id')}", error)

    def _readings(self, read: Read, tally: ImportCounts) -> Iterator[Reading]:
        for number, caption in enumerate(self.captions, 1):
            try:
                yield read(caption.strip()).per_individual()
            except CraftError as error:
                tally.skip(f"{self.path.name}, caption {number}", error)


def _ties(reading: Reading, largest_first: list[_Subject]) -> dict[_Subject, SceneEntity]:
    """The entity that each instance shows.

    COCO does not say which instance a phrase means, so each takes the largest that is left.
    """
    ties: dict[_Subject, SceneEntity] = {}
    for entity in reading.entities:
        like = exemplar(starter_library(), entity.common_noun)
        names = {entity.common_noun, *((*like.nouns, *like.kinds) if like else ())}
        for subject in largest_first:
            if subject not in ties and names & {subject.category, _EVERYDAY.get(subject.category)}:
                ties[subject] = entity
                break
    return ties


def _words(subject: _Subject, entities: list[SceneEntity]) -> ItemLabels:
    def distinct(*words: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(words))[:MAX_WORDS]

    return ItemLabels(
        nouns=distinct(subject.category, *(entity.noun for entity in entities)),
        adjectives=distinct(*(word for entity in entities for word in entity.adjectives)),
        verbs=distinct(*(word for entity in entities for word in entity.verbs)),
    )
