"""A draft as a project file: the film, and beside it how far the user has got."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from app.draft import Draft
from core.errors import CraftError
from core.library.library import Library
from core.library.projects import open_project
from core.scene import project
from core.scene.scene import Step

_MEMBER = "editor.json"


class _Progress(BaseModel):
    text: str
    accepted: list[Step]
    unfinished: bool = False


def save_draft(draft: Draft, path: Path, extras: dict[str, bytes] | None = None) -> None:
    accepted = [step for step in draft.steps if step in draft.accepted]
    progress = _Progress(text=draft.text, accepted=accepted, unfinished=bool(draft.tasks))
    project.save(draft.film, path, {_MEMBER: progress.model_dump_json().encode(), **(extras or {})})


def open_draft(path: Path, library: Library) -> Draft:
    """A project from the command line opens with every step still to be accepted."""
    film = open_project(path, library).film
    saved = project.read_extra(path, _MEMBER)
    if saved is None:
        return Draft(film, film.scenes[0].reading.caption)
    try:
        progress = _Progress.model_validate_json(saved)
    except ValidationError as error:
        raise CraftError(f"{path} is damaged. Its {_MEMBER} cannot be read.") from error
    draft = Draft(film, progress.text)
    if progress.unfinished:  # it was saved while the models still had steps to place
        draft = draft.then(lambda composer, scene: composer.complete(scene))
    return draft.accepting(*set(draft.steps).intersection(progress.accepted))
