"""Fetches a published model's file once. After that, nothing touches the network."""

import io
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.errors import HTTPError
from tqdm import tqdm

from core.errors import CraftError
from core.progress import Progress

CONNECT_SECONDS = 10.0


def fetch(repository: str, filename: str, title: str, progress: Progress) -> Path:
    """The file's place in Hugging Face's cache. `title` names the model to the user."""
    cached = hub.try_to_load_from_cache(repository, filename)
    if isinstance(cached, str):
        return Path(cached)

    class Reporter(tqdm):  # type: ignore[misc]
        """The hub reports only to a progress bar, so this one passes its counts on."""

        def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            progress(f"Downloading {title}", int(self.n), int(self.total or self.n))

    try:
        # Ask first: with no network, the download itself would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, filename), timeout=CONNECT_SECONDS)
        return Path(hub.hf_hub_download(repository, filename, tqdm_class=Reporter))
    except (HTTPError, ConnectionError) as error:
        raise CraftError(
            f"Craft needs the network once, to download {title} ({repository}), "
            "and could not reach it."
        ) from error
    except OSError as error:
        raise CraftError(f"Could not save {title}: {error}.") from error
