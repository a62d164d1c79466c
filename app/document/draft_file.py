"""A film's drafts as a project file: the film, and beside it how far the user has got."""

from dataclasses import dataclass, replace
from itertools import starmap
from pathlib import Path

from pydantic import TypeAdapter

from app.document.draft import Draft, FilmDraft
from core.errors import CraftError
from core.library.disk.copies import stand_in_for
from core.library.disk.joining import used_by
from core.library.disk.projects import open_project, save_project
from core.library.disk.stored import is_lost, stored_in
from core.library.library import Library
from core.scene import project
from core.scene.archive import failing_fast
from core.scene.scene import Scene, Step

_MEMBER = "editor.json"


@dataclass(frozen=True)
class _SceneProgress:
    text: str
    accepted: list[Step]
    unfinished: bool = False


@dataclass(frozen=True)
class _Progress:
    scenes: list[_SceneProgress]


_PROGRESS = TypeAdapter(_Progress)


def is_project(path: Path) -> bool:
    """Whether a file is a project, by its name or else by what the editor wrote in it.

    A name such as "take 1.5" is saved as typed.
    """
    try:
        return path.suffix.lower() == project.SUFFIX or bool(project.read_extra(path, _MEMBER))
    except CraftError:
        return False


def save_draft(
    whole: FilmDraft,
    path: Path,
    library: Library,
    extras: dict[str, bytes] | None = None,
    *,
    over: str | None = None,
) -> str:
    """As `save_project`, with how far the user has got.

    An item whose pictures are lost gets a stand-in, so that the rest is saved and will open.
    """
    items = Library.of(
        item.with_reel(stand_in_for(item)) if is_lost(item) else item
        for item in stored_in(used_by(whole.film.scenes, library))
    )
    progress = _Progress(scenes=[_progress_of(draft) for draft in whole.drafts])
    members = {_MEMBER: _PROGRESS.dump_json(progress), **(extras or {})}
    return save_project(whole.film, path, items, members, over=over)


def open_draft(path: Path, library: Library) -> tuple[FilmDraft, Library]:
    """Load a project's drafts, and the user's own items that it carries.

    A project from the command line opens with every step still to be accepted.
    """
    film, carried = open_project(path, library)
    saved = project.read_extra(path, _MEMBER)
    if saved is None:
        return FilmDraft.of(film), carried
    try:
        progress = failing_fast(_PROGRESS).validate_json(saved)
        pairs = zip(film.scenes, progress.scenes, strict=True)
        return FilmDraft(film, tuple(starmap(_draft_of, pairs))), carried
    except ValueError as error:  # pydantic's, or a count of scenes that is not the film's
        raise CraftError(f"{path} is damaged. Its {_MEMBER} cannot be read.") from error


def _progress_of(draft: Draft) -> _SceneProgress:
    accepted = [step for step in draft.steps if step in draft.accepted] if draft.accepted else []
    return _SceneProgress(text=draft.text, accepted=accepted, unfinished=bool(draft.tasks))


def _draft_of(scene: Scene, progress: _SceneProgress) -> Draft:
    draft = replace(Draft.of(scene), text=progress.text)
    if progress.unfinished:  # it was saved while the models still had steps to place
        draft = draft.then(lambda composer, scene: composer.complete(scene))
    return draft.accepting(*(step for step in progress.accepted if step in draft.steps))
