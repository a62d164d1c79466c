"""New, Open and Save, the recent files, and the questions that guard against losing work."""

import os.path
import re
from itertools import count
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from app.controllers.base import Controller
from app.controllers.story.stories import Stories
from app.document.document import Document
from app.document.draft import FilmDraft
from app.document.draft_file import is_project, open_draft, save_draft
from app.document.jobs import explain
from app.document.models import Models
from app.shell.window import MainWindow
from core.errors import CraftError
from core.film.sources import SUFFIXES, read_source
from core.library.disk.stored import is_lost, stored_in
from core.library.library import Library
from core.scene.project import SUFFIX
from core.scene.revisions import NO_FILE, ChangedOnDiskError, revision_of
from core.scene.text import DETERMINERS
from widgets.save_conflict import Resolution, ask_how_to_resolve

_KINDS = f"Craft projects (*{SUFFIX})"
_SCRIPTS = " ".join(f"*{suffix}" for suffix in SUFFIXES)
_OPENED_KINDS = f"Projects, stories and screenplays (*{SUFFIX} {_SCRIPTS});;All files (*)"
_MOST_RECENT = 8
_WORDS_IN_A_NAME = 4
_SMALL_WORDS = DETERMINERS | {"and", "are", "at", "in", "is", "of", "on", "then", "to", "with"}
_Answer = QMessageBox.StandardButton


def suggested_name(document: Document) -> str:
    """A file name without its extension: the project's own, or else the film's first words."""
    if document.path:
        return document.path.stem
    title = document.film.title
    opening = title.text if title else document.whole.drafts[0].text
    words = re.findall(r"\w{1,20}", opening.lower())
    telling = [word for word in words if word not in _SMALL_WORDS]
    return "-".join(telling[:_WORDS_IN_A_NAME]) or "scene"


def usual_folder(location: QStandardPaths.StandardLocation) -> Path:
    folder = Path(QStandardPaths.writableLocation(location))
    return folder if folder.is_dir() else Path.home()


def _free_name(path: Path) -> Path:
    """The first of "film (2).craft", "film (3).craft" and so on that is not taken."""
    stem = re.sub(r" \(\d{1,2}\)$", "", path.name.removesuffix(SUFFIX))
    paths = (path.with_name(f"{stem} ({number}){SUFFIX}") for number in count(2))
    return next(each for each in paths if not os.path.lexists(each))


class FileController(Controller):
    def __init__(
        self,
        window: MainWindow,
        document: Document,
        models: Models,
        settings: QSettings,
        stories: Stories,
    ) -> None:
        super().__init__(window, document, models)
        self._settings, self._stories = settings, stories
        document.changed.connect(self._show_title)
        document.history.cleanChanged.connect(self._show_title)

    @property
    def recent(self) -> list[Path]:
        """The recently opened projects, newest first."""
        return [Path(name) for name in cast(list[str], self._settings.value("recent", [], list))]

    def new(self) -> None:
        if self.may_discard():
            self.document.reset(FilmDraft())
            self.window.caption.setFocus()

    def browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self.window, "Open", str(self._folder), _OPENED_KINDS)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """Open a project or a script. The open document stays unless the whole file is sound."""
        try:
            if not is_project(path):
                self._open_script(path)
                return
            revision = revision_of(path)  # first, so that a change in between is noticed
            whole, carried = open_draft(path, self.library)
            if not self.may_discard():
                return
            if path.resolve() == self.document.path:  # the answer may just have saved over it
                revision = revision_of(path)
                whole, carried = open_draft(path, self.library)
        except CraftError as error:
            self.window.notices.fail(explain(error))
            return
        self.models.carry(carried)
        self.document.reset(whole, path.resolve(), revision)
        self._remember(path.resolve())
        self.window.steps.list.setFocus()

    def save(self) -> bool:
        path = self.document.path
        return self._write(path, self.document.revision) if path else self.save_as()

    def save_as(self) -> bool:
        path = self._ask_where()
        if path and path.suffix.lower() != SUFFIX:  # the dialog takes "take 1.2" to have one
            path = path.with_name(path.name + SUFFIX)
            question = f"{path.name} exists already. Replace it?"
            answers = _Answer.Yes | _Answer.Cancel
            if path.exists() and self._ask("Save", question, answers) != _Answer.Yes:
                return False
        if path is None:
            return False
        is_own = self.document.path is not None and path.resolve() == self.document.path.resolve()
        return self.save() if is_own else self._write(path, over=None)

    def _ask_where(self) -> Path | None:
        dialog = QFileDialog(self.window, "Save", str(self._folder), _KINDS)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(suggested_name(self.document) + SUFFIX)
        chosen: list[str] = []
        dialog.fileSelected.connect(chosen.append)
        dialog.exec()
        return Path(chosen[0]) if chosen else None

    def may_discard(self) -> bool:
        """Whether the open document can go. If it has unsaved work, the user says."""
        if not self.document.unsaved or (self.document.whole.empty and not self.document.path):
            return True
        question = f"Save the changes to {self._name}?"
        answers = _Answer.Save | _Answer.Discard | _Answer.Cancel
        answer = self._ask("Unsaved work", question, answers, _Answer.Save)
        return self.save() if answer == _Answer.Save else answer == _Answer.Discard

    @property
    def _name(self) -> str:
        return self.document.path.name if self.document.path else "Untitled"

    @property
    def _folder(self) -> Path:
        known = next(filter(None, (self.document.path, *self.recent)), None)
        return (
            known.parent
            if known
            else usual_folder(QStandardPaths.StandardLocation.DocumentsLocation)
        )

    def _open_script(self, path: Path) -> None:
        script = read_source(path)
        if self.may_discard():
            self._stories.open(script)

    def _ask(
        self, title: str, text: str, answers: _Answer, default: _Answer = _Answer.Cancel
    ) -> int:
        question = QMessageBox(self.window)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.setWindowTitle(title)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setText(text)
        question.setStandardButtons(answers)
        question.setDefaultButton(default)
        return question.exec()

    def _write(self, path: Path, over: str | None) -> bool:
        """Save over that revision, or with None over any. Ask what to do if another is there."""
        items = self.models.own_items(self.document.film)
        try:
            revision = save_draft(self.document.whole, path, items, over=over)
        except ChangedOnDiskError as conflict:
            return self._resolve(path, conflict.found)
        except CraftError as error:
            self.window.notices.fail(explain(error))
            return False
        self.document.mark_saved(path, revision)
        self._remember(path)
        self._tell_of_stand_ins(items)
        return True

    def _tell_of_stand_ins(self, saved: Library) -> None:
        """Say which items were saved as grey boxes.

        It uses a dialog, since a notice would go unseen if the window is closing.
        """
        if lost := [item.entry for item in stored_in(saved) if is_lost(item)]:
            names = ", ".join(f"“{entry.words.text or entry.kind}”" for entry in lost)
            text = (
                f"Your work is saved, but with a grey box for {names}, whose pictures cannot be "
                "found. Save it again when their library is back."
            )
            self._ask("Save", text, _Answer.Ok, _Answer.Ok)

    def _resolve(self, path: Path, found: str) -> bool:
        beside = _free_name(path)
        match ask_how_to_resolve(self.window, path.name, beside.name):
            case Resolution.KEEP_BOTH:
                return self._write(beside, NO_FILE)
            case Resolution.REPLACE:
                return self._write(path, found)
        return False

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path, *self.recent]))[:_MOST_RECENT]
        self._settings.setValue("recent", [str(each) for each in paths])

    def _show_title(self) -> None:
        self.window.setWindowTitle(f"{self._name}[*] - Craft")
        self.window.setWindowModified(self.document.unsaved)
