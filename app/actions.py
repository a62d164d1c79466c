"""Everything that the user can ask for, as one table. Menus, shortcuts and buttons come from it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence

from app.menus import DIVIDER, Action, Entry, Submenu
from core.compose.edits import Restack
from widgets.help import show_about, show_shortcuts
from widgets.naming import BACKGROUND, step_name
from widgets.theme import THEMES, theme

if TYPE_CHECKING:
    from app.workspace import Workspace

_Key = QKeySequence.StandardKey
_SIZE_STEP = 1.05
_TURN_DEGREES = 5
_DIGITS = range(1, 10)


def menu_table(space: "Workspace") -> dict[str, list[Entry]]:
    return {
        "&File": _file(space),
        "&Edit": _edit(space),
        "&Scene": _scene(space),
        "E&ntity": _entity(space),
        "&View": _view(space),
        "&Help": _help(space),
    }


def _file(space: "Workspace") -> list[Entry]:
    files, window, document = space.files, space.window, space.document

    def recent() -> list[Action]:
        return [
            Action(str(path).replace("&", "&&"), partial(files.open, path)) for path in files.recent
        ]

    return [
        Action("&New", files.new, _Key.New),
        Action("&Open…", files.browse, _Key.Open),
        Submenu("Open &recent", recent),
        DIVIDER,
        Action("&Save", files.save, _Key.Save),
        Action("Save &as…", files.save_as, "Ctrl+Shift+S"),
        DIVIDER,
        Action(
            "&Export…",
            space.exporting.ask,
            "Ctrl+E",
            lambda: not document.draft.empty,
            window.export,
            "Write a video, frames or a still",
        ),
        Action("Export &heatmaps…", window.layout_inspector.save_maps, "", _shown(space)),
        DIVIDER,
        Action("&Quit", window.close, "Ctrl+Q"),
    ]


def _edit(space: "Workspace") -> list[Entry]:
    history, window = space.document.history, space.window
    return [
        Action("&Undo", history.undo, _Key.Undo, history.canUndo, suffix=history.undoText),
        Action("&Redo", history.redo, _Key.Redo, history.canRedo, suffix=history.redoText),
        DIVIDER,
        Action("Edit the &caption", window.caption.setFocus, "Ctrl+L"),
        Action(
            "&Mark words as an entity",
            space.inspectors.mark,
            "Ctrl+M",
            lambda: bool(space.document.draft.text),
        ),
        Action("U&nmark the entity", space.inspectors.unmark, "Ctrl+Shift+M", _entity_step(space)),
        DIVIDER,
        Action(
            "&Search the candidates", window.candidates.focus_search, _Key.Find, _any_step(space)
        ),
        Action("Search the &library", window.library.focus_search, "Ctrl+Shift+F"),
    ]


def _scene(space: "Workspace") -> list[Entry]:
    stepping, window, document = space.stepping, space.window, space.document
    steps, any_step, entity_step = window.steps, _any_step(space), _entity_step(space)
    picks = [
        Action(f"Candidate &{n}", partial(window.candidates.choose, n - 1), str(n), any_step)
        for n in _DIGITS
    ]
    return [
        Action(
            "&Accept",
            stepping.accept,
            "Return; Enter",
            any_step,
            steps.accept,
            "Keep this step, and go to the next",
        ),
        Action(
            "&Back",
            stepping.back,
            "Shift+Return; Shift+Enter",
            lambda: bool(stepping.previous),
            steps.back,
            "Reopen the step before",
        ),
        Action("&Skip", stepping.skip, "S", entity_step, steps.skip, "Leave this entity out"),
        Action(
            "Accept a&ll",
            stepping.accept_all,
            "Ctrl+Return; Ctrl+Enter",
            lambda: bool(document.draft.next_open()),
            steps.accept_all,
            "Keep every step, and play",
        ),
        Submenu("&Pick", picks),
        DIVIDER,
        Action(
            "Another &take",
            stepping.retake,
            "Ctrl+R",
            lambda: bool(document.draft.steps),
            window.retake,
            "Propose a different scene around what is pinned",
        ),
        Action(
            "Propose this step a&gain", stepping.retake_step, "R", lambda: stepping.can_retake_step
        ),
        DIVIDER,
        Action("Move step &up", partial(stepping.shift, -1), "Alt+Up", entity_step),
        Action("Move step &down", partial(stepping.shift, 1), "Alt+Down", entity_step),
    ]


def _entity(space: "Workspace") -> list[Entry]:
    hands, shown = space.manipulation, _shown(space)

    def supports() -> list[Action]:
        reading = space.document.scene.reading
        return [
            Action(step_name(reading, step).replace("&", "&&"), partial(hands.attach, step))
            for step in hands.supports
        ]

    return [
        Action("&Flip", hands.flip, "F", shown),
        Action("&Larger", partial(hands.resize, _SIZE_STEP), "+; =", shown),
        Action("&Smaller", partial(hands.resize, 1 / _SIZE_STEP), "-", shown),
        Action("Turn l&eft", partial(hands.rotate, -_TURN_DEGREES), "Q", shown),
        Action("Turn &right", partial(hands.rotate, _TURN_DEGREES), "E", shown),
        DIVIDER,
        Action("Bring &nearer", partial(hands.restack, Restack.NEARER), "]", shown),
        Action("Send fart&her", partial(hands.restack, Restack.FARTHER), "[", shown),
        Action("Bring to fr&ont", partial(hands.restack, Restack.FRONT), "Ctrl+]", shown),
        Action("Send to &back", partial(hands.restack, Restack.BACK), "Ctrl+[", shown),
        DIVIDER,
        Submenu("&Attach to", supports),
        Action(
            "De&tach", hands.detach, "D", lambda: bool(hands.span and hands.span.track.attachment)
        ),
        Action("&Unpin everything", space.inspectors.unpin_all, "U", _any_step(space)),
        DIVIDER,
        Action("&Delete", hands.delete, "Del; Backspace", _entity_step(space)),
    ]


def _view(space: "Workspace") -> list[Entry]:
    window, transport = space.window, space.window.transport

    def in_use(name: str) -> bool:
        return theme().name == name

    themes = [
        Action(
            f"&{name.title()} theme",
            partial(space.preferences.set_theme, name),
            checked=partial(in_use, name),
        )
        for name in THEMES
    ]
    return [
        Action("&Play or pause", transport.toggle, "Space", transport.isEnabled),
        Action("Pre&vious frame", partial(transport.step, -1), ",", transport.isEnabled),
        Action("&Next frame", partial(transport.step, 1), ".", transport.isEnabled),
        DIVIDER,
        Action("Zoom &in", window.stage.zoom_in, "Ctrl++; Ctrl+="),
        Action("Zoom &out", window.stage.zoom_out, "Ctrl+-"),
        Action("&Fit", window.stage.fit, "Ctrl+0"),
        Action("Go to the &stage", window.stage.setFocus, "F6", transport.isEnabled),
        DIVIDER,
        *themes,
        Action("&Reset the layout", window.reset_layout),
    ]


def _help(space: "Workspace") -> list[Entry]:
    window = space.window
    return [
        Action(
            "&Keyboard shortcuts", lambda: show_shortcuts(window, space.menus.shortcuts()), "F1"
        ),
        Action("Show the &log", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(space.log))),
        Action("&About Craft", partial(show_about, window)),
    ]


def _any_step(space: "Workspace") -> Callable[[], bool]:
    return lambda: space.document.step is not None


def _entity_step(space: "Workspace") -> Callable[[], bool]:
    return lambda: space.document.step not in (None, BACKGROUND)


def _shown(space: "Workspace") -> Callable[[], bool]:
    return lambda: space.manipulation.span is not None
