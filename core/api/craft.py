"""From words to a project."""

from collections.abc import Iterable
from pathlib import Path

from core.api.project import AnyPath, Project
from core.compose.composer import Composer
from core.compose.libraries import open_libraries
from core.compose.opening import open_scene
from core.film.telling import film_from
from core.language.script import parse
from core.paths import WEIGHTS
from core.scene.camera import Camera
from core.scene.scene import DEFAULT_FPS, DEFAULT_SIZE, Film
from core.scene.validation import check_frames


class Craft:
    """The models, loaded once, over these libraries and then the starter world."""

    def __init__(
        self, *, libraries: Iterable[AnyPath] = (), weights: AnyPath | None = None
    ) -> None:
        library = open_libraries(map(Path, libraries))
        self._composer = Composer.load(library=library, weights=Path(weights or WEIGHTS))

    def compose(
        self,
        caption: str,
        *,
        size: tuple[int, int] = DEFAULT_SIZE,
        fps: int = DEFAULT_FPS,
        seed: int = 0,
    ) -> Project:
        """One scene. Any seed but 0 samples another take."""
        check_frames(size, fps)
        width, height = size
        empty = open_scene(self._composer.read(caption), Camera.standard(width / height))
        scene = self._composer.complete(empty, seed=seed)
        return Project(Film((scene,), size, fps), self._composer.library)

    def film(
        self,
        script: str,
        *,
        size: tuple[int, int] = DEFAULT_SIZE,
        fps: int = DEFAULT_FPS,
        seed: int = 0,
    ) -> Project:
        """Many scenes, from the text of a story or a Fountain screenplay."""
        check_frames(size, fps)
        film = film_from(parse(script), self._composer, size=size, fps=fps, seed=seed)
        return Project(film, self._composer.library)
