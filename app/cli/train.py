"""`craft train`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli import options, terminal
from core.errors import CraftError
from core.files import check_writable, named_failures

_READER = "reader"  # trained only when it is named, since it needs captions and a teacher


def train(
    networks: Annotated[
        list[str] | None,
        Argument(help="Any of layout, retriever, background and index (the default), or reader."),
    ] = None,
    out: Annotated[
        Path, Option("-o", "--out", metavar="DIR", help="The folder for the weights.")
    ] = Path("runs/weights"),
    work: Annotated[
        Path, Option(metavar="DIR", help="The folder for checkpoints, from which a run resumes.")
    ] = Path("runs/work"),
    share: Annotated[float, Option(help="Scales the number of training steps.")] = 1.0,
    captions: Annotated[
        Path | None, Option(metavar="FILE", help="For the reader: real captions, one a line.")
    ] = None,
    teacher: Annotated[
        Path | None, Option(metavar="PYTHON", help="For the reader: a Python that has spaCy.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Train the networks on clips of the starter world."""
    if not 0 < share < float("inf"):
        raise CraftError(f"--share must be a number above 0, not {share:g}.")
    if (_READER in (networks or ())) != (captions is not None):
        raise CraftError("The reader is trained with `craft train reader --captions FILE`.")

    from core.compose.networks import weights_file
    from core.training import reader, recipes

    known = (*recipes.NETWORKS, _READER)
    for network in networks or ():
        if network not in known:
            raise CraftError(f'There is no network "{network}". Choose from {", ".join(known)}.')
    for folder in (out, work):
        with named_failures(folder):
            folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder, folder=True)

    chosen = [network for network in recipes.NETWORKS if not networks or network in networks]
    results: dict[str, dict[str, float]] = {}
    with terminal.working() as progress:
        if captions:
            python = teacher or Path(sys.executable)
            reader.train(captions, weights_file(out, _READER), work / _READER, progress, python)
            results[_READER] = {}
        if chosen:
            results |= recipes.train(chosen, out, work, share=share, progress=progress)
    for network, measures in results.items():
        figures = ", ".join(f"{name} {value:.4g}" for name, value in measures.items())
        report = {"network": network, "measures": measures, "output": str(out)}
        terminal.show(report, f"{network}: {figures or 'done'}", as_json=as_json)
