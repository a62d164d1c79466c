"""From a caption to its scene, its files and its report."""

from typing import TYPE_CHECKING

from app.cli.batch import Caption
from app.cli.outputs import Outputs
from app.cli.reports import Candidates, Report, scene_report
from core.compose.proposal import Proposal
from core.film.order import Order
from core.film.single import NOTHING_TO_SHOW, film_of, nothing_to_show, shows_something
from core.progress import Progress
from core.scene.reading import Notice

if TYPE_CHECKING:
    from core.compose.composer import Composer


def compose_caption(
    caption: Caption, composer: "Composer", order: Order, outputs: Outputs, progress: Progress
) -> Report:
    candidates: Candidates = {}

    def note(proposal: Proposal) -> None:
        candidates[proposal.step] = proposal.candidates

    film = film_of(caption.reading(composer.read), composer, order, note)
    [scene] = film.scenes
    if not shows_something(scene, transparent=outputs.transparent):
        if caption.is_alone:
            raise nothing_to_show(scene)
        scene, outputs = scene.noting(Notice(NOTHING_TO_SHOW)), Outputs()
    for notice in scene.notices:
        caption.warn(notice.message)
    outputs.write(film, composer.library, progress, caption.warn)
    return scene_report(scene, film, composer.library, candidates) | outputs.report
