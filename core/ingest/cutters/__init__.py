"""The two ways to track and mask a subject."""

from threading import Lock

from core.downloads import SAM, Model
from core.ingest.cutters.base import Cutter
from core.progress import Progress, silent

__all__ = ["CUTTERS", "Cutter", "default_cutter", "load_cutter"]

CUTTERS: dict[str, Model | None] = {"sam": SAM, "grabcut": None}
"""Each by name, with the model that it needs. "grabcut" is the paper's."""

_loaded: dict[str, Cutter] = {}
_loading = Lock()


def default_cutter() -> str:
    return "sam" if SAM.is_present else "grabcut"


def load_cutter(name: str, progress: Progress = silent) -> Cutter:
    """Loaded once in a process. Its model is downloaded if need be."""
    if name == "grabcut":
        from core.ingest.cutters.grabcut import GrabCut

        return GrabCut()
    with _loading:
        if name not in _loaded:
            folder = SAM.fetch(progress)
            progress(f"Loading {SAM.title}", 0, 1)
            from core.ingest.cutters.sam import Sam

            _loaded[name] = Sam(folder)
            progress(f"Loading {SAM.title}", 1, 1)
        return _loaded[name]
