"""`craft train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli import options, terminal
from core.errors import CraftError
from core.files import check_writable, named_failures


def train(
    networks: Annotated[
        list[str] | None,
        Argument(help="Any of layout, retriever, background and index. [default: all]"),
    ] = None,
    out: Annotated[
        Path, Option("-o", "--out", metavar="DIR", help="The folder for the weights.")
    ] = Path("runs/weights"),
    work: Annotated[
        Path, Option(metavar="DIR", help="The folder for checkpoints, from which a run resumes.")
    ] = Path("runs/work"),
    share: Annotated[float, Option(help="Scales the number of training steps.")] = 1.0,
    as_json: options.AsJson = False,
) -> None:
    """Train the networks on clips of the starter world."""
    if not 0 < share < float("inf"):
        raise CraftError(f"--share must be a number above 0, not {share:g}.")

    from core.training import recipes

    for network in networks or ():
        if network not in recipes.NETWORKS:
            known = ", ".join(recipes.NETWORKS)
            raise CraftError(f'There is no network "{network}". Choose from {known}.')
    for folder in (out, work):
        with named_failures(folder):
            folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder, folder=True)

    chosen = [network for network in recipes.NETWORKS if not networks or network in networks]
    with terminal.working() as progress:
        results = recipes.train(chosen, out, work, share=share, progress=progress)
    for network, measures in results.items():
        figures = ", ".join(f"{name} {value:.4g}" for name, value in measures.items())
        report = {"network": network, "measures": measures, "output": str(out)}
        terminal.show(report, f"{network}: {figures or 'done'}", as_json=as_json)
