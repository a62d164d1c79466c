"""From a script to its film, as the options of `craft film` ask for it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from app.cli.reports import Candidates
from core.compose.opening import held_to
from core.compose.proposal import Proposal
from core.film import dialogue, scenes
from core.film.order import Order
from core.film.telling import film_from
from core.language.script import Script
from core.progress import Progress
from core.scene.scene import Film
from core.scene.speech import Lettering, Sound, Speech

if TYPE_CHECKING:
    from core.compose.composer import Composer


@dataclass(frozen=True)
class Presentation:
    """What `craft film` takes besides an order. None leaves a matter to the script."""

    lettering: Lettering
    narration: bool | None
    voices: bool
    music: Sound | None
    title: str | None


def shoot(
    script: Script, composer: "Composer", order: Order, asked: Presentation, progress: Progress
) -> tuple[Film, dict[int, Candidates]]:
    """Also gives the candidates of each scene, by its index."""
    candidates: dict[int, Candidates] = defaultdict(dict)

    def note(index: int, proposal: Proposal) -> None:
        candidates[index][proposal.step] = proposal.candidates

    film = film_from(
        script,
        composer,
        size=order.size,
        fps=order.fps,
        seed=order.seed,
        progress=progress,
        on_proposal=note,
    )
    narration = film.speech.narration if asked.narration is None else asked.narration
    film = dialogue.set_speech(film, Speech(asked.lettering, narration, asked.voices))
    film = scenes.set_music(dialogue.voiced(film, composer.library, progress), asked.music)
    if asked.title is not None:
        film = scenes.set_title(film, asked.title)
    if order.seconds is not None:
        film = replace(film, scenes=tuple(held_to(it, order.seconds) for it in film.scenes))
    return film, candidates
