"""The open project: its draft, its history, its file and the step that is selected."""

from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from app.draft import Draft
from core.scene.scene import Scene, Step

_BURST_SECONDS = 2.0  # a keystroke later than this after the last begins a new step of undo


@dataclass
class _Version:
    """A point in the history. The commands on both sides share it, so amending it serves both."""

    draft: Draft


class Document(QObject):
    changed = Signal()  # the draft, the selection or the file

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.path: Path | None = None
        self.step: Step | None = None
        self._version = _Version(Draft())

    @property
    def draft(self) -> Draft:
        return self._version.draft

    @property
    def scene(self) -> Scene:
        return self.draft.scene

    @property
    def unsaved(self) -> bool:
        return not self.history.isClean()

    def edit(self, name: str, draft: Draft) -> None:
        """Make one step of undo."""
        self.edit_and_select(name, draft, self.step)

    def edit_and_select(self, name: str, draft: Draft, step: Step | None) -> None:
        if draft == self.draft:
            self.select(step)
        else:
            self.history.push(_Edit(self, name, replace(draft, before_typing=None), step))

    def retype(self, text: str) -> None:
        """Change the caption's text. A burst of keystrokes is one step of undo."""
        if text != self.draft.text:
            self.history.push(_Typing(self, replace(self.draft, text=text)))

    def amend(self, draft: Draft) -> None:
        """Put the models' work into the edit that called for it."""
        self._version.draft = draft
        if self.history.isClean():
            self.history.resetClean()
        self._show(self._version, self.step)

    def select(self, step: Step | None) -> None:
        if step != self.step:
            self._show(self._version, step)

    def reset(self, draft: Draft, path: Path | None = None, *, unsaved: bool = False) -> None:
        """Begin another project, with no history."""
        self.path = path
        self._show(_Version(draft), draft.next_open())
        self.history.clear()
        if unsaved:
            self.history.resetClean()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.history.setClean()
        self.changed.emit()

    def close(self) -> None:
        """As Qt destroys the history it announces a change, to views that may have gone."""
        self.history.blockSignals(True)

    def _show(self, version: _Version, step: Step | None) -> None:
        self._version = version
        gone = step is not None and step not in self.draft.steps
        self.step = self.draft.next_open() if gone else step
        self.changed.emit()


class _Edit(QUndoCommand):
    """Undo and redo also bring back the selection, so that the user sees what changed."""

    def __init__(self, document: Document, name: str, draft: Draft, step: Step | None) -> None:
        super().__init__(name)
        self._document = document
        self._before, self._after = document._version, _Version(draft)
        self._step_before, self._step_after = document.step, step

    def redo(self) -> None:
        self._document._show(self._after, self._step_after)

    def undo(self) -> None:
        self._step_after = self._document.step
        self._document._show(self._before, self._step_before)


class _Typing(_Edit):
    def __init__(self, document: Document, draft: Draft) -> None:
        super().__init__(document, "Typing", draft, document.step)
        self._time = monotonic()

    def id(self) -> int:
        return 1  # commands that share an id may merge

    def mergeWith(self, other: QUndoCommand) -> bool:  # noqa: N802 (Qt's name)
        assert isinstance(other, _Typing)
        if other._time - self._time > _BURST_SECONDS:
            return False
        self._after, self._time = other._after, other._time
        return True
