"""Fetches a published model's file once. After that, nothing touches the network."""

from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.errors import HTTPError  # type: ignore[attr-defined]
from huggingface_hub.utils.tqdm import tqdm

from core.errors import CraftError
from core.progress import Progress


def fetch(repository: str, filename: str, title: str, progress: Progress) -> Path:
    """The file's place in Hugging Face's cache. `title` names the model to the user."""
    cached = hub.try_to_load_from_cache(repository, filename)
    if isinstance(cached, str):
        return Path(cached)

    class Reporter(tqdm):
        """The hub reports only to a progress bar, so this unseen one passes its counts on."""

        def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
            super().__init__(total=total, initial=initial, disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(f"Downloading {title}", self.n, self.total or self.n)

    try:
        # Ask first: with no network, the download itself would retry for half a minute.
        url = hub.hf_hub_url(repository, filename)
        hub.get_hf_file_metadata(url, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
        return Path(hub.hf_hub_download(repository, filename, tqdm_class=Reporter))
    except (HTTPError, ConnectionError) as error:
        raise CraftError(
            f"Craft needs the network once, to download {title} ({repository}), "
            "and could not reach it."
        ) from error
    except OSError as error:
        raise CraftError(f"Could not save {title}: {error}.") from error
