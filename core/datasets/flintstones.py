"""FLINTSTONES (Gupta et al. 2018), the paper's own data set. docs/datasets.md gives its layout."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from core.datasets.flintstones_records import (
    FPS,
    SIZE,
    AnnotatedEntity,
    Annotation,
    Boxes,
    boxes_of,
)
from core.datasets.importing import (
    DatasetPart,
    ImportCounts,
    Read,
    RecordError,
    find,
    height_of,
    not_found,
    read_json,
    validated,
)
from core.errors import CraftError
from core.library.disk.batch import ImportBatch
from core.library.disk.caption_ties import CaptionTie, tie
from core.library.disk.clips import Clip, ClipAppearance
from core.library.entries import ItemLabels, Provenance
from core.library.reel import ReelFrame
from core.library.segment import Pixels
from core.scene.archive import ZIP_FAULTS
from core.scene.camera import GROUND_LINE
from core.scene.reading import Mention, Reading, SceneEntity
from core.scene.validation import check_reading

_RECORDS = ("flintstones_annotations*.json", "records.json")
_SPLIT_FILE = "train-val-test_split.json"
_SPLIT_NAMES = {"val": "validation"}
_SECONDS = 3.0
_ARRAY_SIDE = 128  # the release's frames are squashed into squares of this side
_ANNOTATION = TypeAdapter(Annotation)


def parts(folder: Path, read: Read) -> list[DatasetPart]:
    files = find([folder], *_RECORDS)
    if not files or not (folder / _SPLIT_FILE).is_file():
        raise not_found("FLINTSTONES", folder, _SPLIT_FILE if files else " or ".join(_RECORDS))
    splits = {
        clip: _SPLIT_NAMES.get(split, split)
        for split, clips in read_json(folder / _SPLIT_FILE, dict[str, list[str]]).items()
        for clip in clips
    }
    release, found = _Release(folder, read), []
    for number, record in enumerate(read_json(files[0], list[Any]), 1):
        name = str(record.get("globalID")) if isinstance(record, dict) else f"record {number}"
        add = partial(release.add, record, splits.get(name, "train"))
        found.append(DatasetPart(name, (record, has_pixels(folder)), add))
    return found


def has_pixels(folder: Path) -> bool:
    """Whether the release has its frames. Without them, the records are imported as layouts."""
    return (folder / "video_frames").is_dir()


@dataclass(frozen=True)
class _Release:
    folder: Path
    read: Read

    def add(self, record: Any, split: str, batch: ImportBatch, tally: ImportCounts) -> None:
        annotation = validated(_ANNOTATION, record)
        source = Provenance(annotation.id, SIZE, FPS, end=_SECONDS)
        video = self._frames("video_frames", f"{annotation.id}.npy")
        found = list(self._subjects(annotation, video, tally))
        if not found:
            raise RecordError("it has no entity left.")
        reading, shown = _tied(self._reading(annotation), [subject_tie for subject_tie, _ in found])
        appearances = []
        for appearance, (_, cut_out) in zip(shown, found, strict=True):
            if cut_out is not None:
                segment = _add_segment(batch, source, cut_out, reading.entity(appearance.entity))
                appearance = replace(appearance, segment=segment)
            appearances.append(appearance)
        clip = Clip(reading=reading, appearances=tuple(appearances), source=source, split=split)
        batch.add_clip(replace(clip, background=self._add_background(batch, source, annotation)))

    def _subjects(
        self, annotation: Annotation, video: Pixels | None, tally: ImportCounts
    ) -> Iterator[tuple[CaptionTie, Pixels | None]]:
        """Yield each entity's tie, with its cut-out if there are frames.

        A fault of one entity's leaves the others, but a missing file skips the whole record.
        """
        for subject in (*annotation.characters, *annotation.objects):
            cut_out, boxes = self._cut_out(subject, video), self._boxes(subject)
            try:
                if not boxes:
                    raise RecordError("its boxes are empty.")
                if cut_out is not None and not cut_out[..., 3].any():
                    raise RecordError("its mask is empty.")
                yield CaptionTie(None, subject.noun, annotation.span_of(subject), boxes), cut_out
            except RecordError as error:
                tally.skip(subject.id, error)

    def _reading(self, annotation: Annotation) -> Reading:
        try:
            reading = self.read(annotation.caption).per_individual()
        except CraftError as error:
            raise RecordError(error) from error
        span = annotation.find(annotation.setting.strip())
        setting = span and Mention(annotation.caption[slice(*span)], *span)
        return replace(reading, setting=setting or reading.setting)

    def _add_background(
        self, batch: ImportBatch, source: Provenance, annotation: Annotation
    ) -> str | None:
        video = self._frames("background_frames", f"{annotation.id}_bg.npy.npz")
        if video is None:
            return None
        frames = _unsquashed(video[:1] if (video == video[0]).all() else video)
        words = ItemLabels.parse(annotation.setting.lower())
        # With the stage's own ground line it is never moved, and so stays under its boxes.
        return batch.add_background(frames, source, words, ground=GROUND_LINE).id

    def _boxes(self, subject: AnnotatedEntity) -> Boxes:
        track = self._array("entity_tracking", f"{subject.id}.npy") if subject.key_boxes else None
        if track is None:
            return subject.key_boxes
        if track.ndim != 2 or track.shape[1] != 4 or not np.isfinite(track).all():
            raise RecordError(f"the track of {subject.id} is not a list of boxes.")
        reach = max(max(box) for _, box in subject.key_boxes)
        if track.max(initial=0) <= _ARRAY_SIDE < reach:  # it is in the squashed frames' pixels
            track = track * np.tile(SIZE, 2) / _ARRAY_SIDE
        return boxes_of(dict(enumerate(track.tolist())))

    def _cut_out(self, subject: AnnotatedEntity, video: Pixels | None) -> Pixels | None:
        if video is None or not subject.key_boxes:
            return None
        mask = self._array("entity_segmentation", f"{subject.id}_segm.npy.npz")
        if mask is None or mask.shape != video.shape[:3]:
            raise RecordError(f"the mask of {subject.id} is missing, or not of its video's shape.")
        return np.concatenate([video, np.where(mask > 0, 255, 0)[..., None].astype(np.uint8)], 3)

    def _frames(self, folder: str, name: str) -> Pixels | None:
        video = self._array(folder, name)
        if video is not None and (video.ndim != 4 or video.shape[3] != 3 or not video.size):
            raise RecordError(f"{folder}/{name} is not a list of RGB frames.")
        return None if video is None else video.astype(np.uint8)

    def _array(self, folder: str, name: str) -> NDArray[Any] | None:
        """An array from one of the release's folders, or None if it lacks that whole folder."""
        if not (self.folder / folder).is_dir():
            return None
        try:
            with (self.folder / folder / Path(name).name).open("rb") as file:
                loaded = np.load(file, allow_pickle=False)
                return np.asarray(loaded["arr_0"] if name.endswith(".npz") else loaded, np.float32)
        except (*ZIP_FAULTS, IndexError) as error:
            raise RecordError(f"{folder}/{name} is missing or damaged.") from error


def _tied(reading: Reading, ties: list[CaptionTie]) -> tuple[Reading, tuple[ClipAppearance, ...]]:
    """The reading tied to its subjects, and their appearances.

    The data set's labels become the nouns, so that Fred is "fred" and not just any man.
    """
    reading, shown = tie(reading, ties)
    nouns = {seen.entity: own.noun for seen, own in zip(shown, ties, strict=True)}
    entities = (
        replace(entity, noun=nouns[entity.id], kind=None) if entity.id in nouns else entity
        for entity in sorted(reading.entities, key=_first_named)
    )
    reading = replace(reading, entities=tuple(entities))
    try:
        check_reading(reading)
    except CraftError as error:
        raise RecordError(error) from error
    return reading, shown


def _add_segment(
    batch: ImportBatch, source: Provenance, cut_out: Pixels, entity: SceneEntity
) -> str:
    words = ItemLabels((entity.noun,), adjectives=entity.adjectives, verbs=entity.verbs)
    return batch.add_segment(_unsquashed(cut_out), source, words, height=height_of(entity.noun)).id


def _unsquashed(video: Pixels) -> Iterator[ReelFrame]:
    rows = video.shape[1]
    size = (round(rows * SIZE[0] / SIZE[1]), rows)
    for number, pixels in enumerate(video):
        yield ReelFrame(np.asarray(cv2.resize(pixels, size), np.uint8), number / FPS)


def _first_named(entity: SceneEntity) -> float:
    return entity.mention.start if entity.mention else np.inf
