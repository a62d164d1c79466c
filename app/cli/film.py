"""`craft film`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli import options, terminal
from core.errors import CraftError
from core.render.export.handout import Handout, PageLayout, Paper
from core.scene.scene import DEFAULT_FPS
from core.scene.speech import Lettering
from core.scene.text import well_formed


def film(
    script: Annotated[
        Path, Argument(help="A story, play or screenplay, as text or a document, or a breakdown.")
    ],
    out: Annotated[Path | None, Option("-o", "--out", metavar="OUT", help=options.OUT_HELP)] = None,
    save: Annotated[Path | None, Option(metavar="PROJECT", help="Save a .craft project.")] = None,
    libraries: options.Libraries = None,
    characters: options.Characters = None,
    weights: options.Weights = None,
    size: options.Size = options.USUAL_SIZE,
    fps: options.Fps = DEFAULT_FPS,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Each scene's duration. [default: what it needs]")
    ] = None,
    seed: options.Seed = 0,
    speech: Annotated[Lettering, Option(help="How lines are shown.")] = Lettering.BUBBLES,
    narration: Annotated[
        bool | None, Option(help="Show the narration. [default: for prose]")
    ] = None,
    voices: Annotated[
        bool, Option("--voices", help="Speak the lines, and the narration if it is shown.")
    ] = False,
    voice_over: Annotated[
        bool, Option("--voice-over", help="As --voices, but speak narration that is not shown too.")
    ] = False,
    slow: Annotated[bool, Option("--slow", help="Have the voices speak slowly.")] = False,
    sound_effects: Annotated[bool, Option(help="Hear the actions and the places.")] = True,
    music: Annotated[Path | None, Option(metavar="FILE", help="Play this under the film.")] = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help='The title card; "" for none. [default: its own]')
    ] = None,
    transparent: options.Transparent = False,
    layout: options.PdfLayout = PageLayout.ROWS,
    paper: options.PdfPaper = Paper.A4,
    raw: options.Raw = False,
    no_labels: options.NoLabels = False,
    as_json: options.AsJson = False,
) -> None:
    """Compose a film from a script, and export or save it."""
    from app.cli.outputs import Outputs
    from core.film.order import Order
    from core.film.sources import read_source
    from core.scene.validation import check_label
    from core.sound.recordings import load_sound
    from core.sound.voices import NOT_INSTALLED, voices_installed

    parsed = read_source(script)
    voices = voices or voice_over
    if slow and not voices:
        raise CraftError("--slow goes with --voices.")
    order = Order(
        options.parse_size(size),
        fps,
        seconds,
        seed,
        lettering=speech,
        narration=narration,
        voices=voices,
        voice_over=voice_over,
        slow=slow,
        sound_effects=sound_effects,
    )
    outputs = Outputs.for_order(order, out, save, transparent)
    outputs = replace(outputs, handout=Handout(layout, paper))
    outputs.check(script, music)
    check_label(title or "")
    if voices and not voices_installed():
        raise CraftError(NOT_INSTALLED)
    tune = load_sound(music) if music else None

    from app.cli.loading import load_composer
    from app.cli.reports import Candidates, film_reports
    from app.cli.summaries import show_scenes
    from core.compose.proposal import Proposal
    from core.film.builder import film_of
    from core.film.scenes import set_music, set_title

    candidates: dict[int, Candidates] = defaultdict(dict)

    def note(index: int, proposal: Proposal) -> None:
        candidates[index][proposal.step] = proposal.candidates

    with terminal.working() as progress:
        composer = load_composer(
            progress, libraries, characters, weights, raw=raw, no_labels=no_labels
        )
        made = set_music(film_of(parsed, composer, order, progress, note), tune)
        made = made if title is None else set_title(made, well_formed(title))
        for warning in made.warnings:
            terminal.warn(warning)
        # Not before, since PyTorch is to be imported by `load_composer`, beside other work.
        from core.language.reader import release_story_model

        release_story_model()  # the export needs the room
        outputs.write(made, composer.library, progress)
    reports = film_reports(made, composer.library, candidates, in_full=as_json)
    show_scenes((report | outputs.report for report in reports), as_json=as_json)
