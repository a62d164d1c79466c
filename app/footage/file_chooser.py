"""Asks for pictures and videos, starting where the last ones were."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from app.controllers.saving.files import usual_folder

_KEY = "footage_folder"
_RECENT_KEY, _MOST_RECENT = "recent_footage_folders", 12


def choose_footage(parent: QWidget, settings: QSettings, title: str, *, many: bool) -> list[Path]:
    from core.ingest.decode.source import (
        SUFFIXES,  # brings the decoders, which the first window can spare
    )

    # Phones name their files in capitals, and some systems' dialogs mind the case.
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
    pictures = usual_folder(QStandardPaths.StandardLocation.PicturesLocation)
    dialog = QFileDialog(parent, title, str(settings.value(_KEY, str(pictures))))
    dialog.setNameFilters([f"Pictures and videos ({patterns})", "All files (*)"])
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if many else modes.ExistingFile)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings.setValue(_KEY, str(paths[0].parent))
    return paths


def recent_folders(settings: QSettings) -> list[Path]:
    """Where the latest imports came from, and so where an item's original may still be."""
    return [Path(name) for name in cast(list[str], settings.value(_RECENT_KEY, [], list))]


def remember_folders(settings: QSettings, files: Iterable[Path]) -> None:
    folders = (*(file.absolute().parent for file in files), *recent_folders(settings))
    settings.setValue(_RECENT_KEY, list(map(str, dict.fromkeys(folders)))[:_MOST_RECENT])


def footage_at(path: Path) -> list[Path]:
    """A folder's pictures and videos. Anything else is left for opening to accept or refuse."""
    from core.ingest.decode.source import SUFFIXES

    return sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in SUFFIXES) or [path]
