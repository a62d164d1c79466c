"""The three networks of CRAFT, and the files that they are kept in."""

from dataclasses import dataclass
from pathlib import Path

from core.models.background_retriever import BackgroundRetriever
from core.models.entity_retriever import EntityRetriever
from core.models.layout_composer import LayoutComposer
from core.models.weights import load_weights


def weights_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


@dataclass(frozen=True)
class Networks:
    layout: LayoutComposer
    retriever: EntityRetriever
    background: BackgroundRetriever

    @classmethod
    def load(cls, folder: Path) -> "Networks":
        return cls(
            load_weights(LayoutComposer(), weights_file(folder, "layout")),
            load_weights(EntityRetriever(), weights_file(folder, "retriever")),
            load_weights(BackgroundRetriever(), weights_file(folder, "background")),
        )
