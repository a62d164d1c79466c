"""The composer, as a command's options ask for it."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli import terminal
from app.cli.preloading import load_torch_library, make_colour_tables
from app.garbage import without_collecting_garbage
from core.compose.libraries import open_libraries
from core.downloads import TEXT_ENCODER
from core.language.encoder import TextEncoder
from core.library.characters import open_characters
from core.paths import WEIGHTS
from core.progress import Progress

if TYPE_CHECKING:
    from core.compose.composer import Composer


def load_composer(
    progress: Progress,
    libraries: list[Path] | None,
    characters: Path | None,
    weights: Path | None,
    *,
    raw: bool,
    no_labels: bool,
    caption: str | None = None,
) -> "Composer":
    """A wrong library is refused before PyTorch is imported.

    `caption` is read first, so that too many entities are refused before a library is indexed.
    """
    # What runs on the other core lets go of the interpreter.
    with without_collecting_garbage(), ThreadPoolExecutor(1) as another_core:
        another_core.submit(load_torch_library)
        library = open_libraries(libraries or ())
        kept = open_characters(characters, library) if characters else None
        TEXT_ENCODER.fetch(progress)
        loading = another_core.submit(TextEncoder.load)
        another_core.submit(make_colour_tables)
        from core.compose.composer import Composer, reader_for

        encoder = loading.result()

    weights = weights or WEIGHTS
    reader = reader_for(weights, encoder)
    if caption is not None:
        reader.read(caption, own_names=library.own_words)
    composer = Composer.load(
        progress,
        library=library,
        weights=weights,
        encoder=encoder,
        reader=reader,
        refine=not raw,
        labels=not no_labels,
    )
    for warning in (*composer.warnings, *(kept.warnings if kept else ())):
        terminal.warn(warning)
    return composer.with_kept(kept.roles) if kept else composer
