"""The published models that Craft uses. Each is fetched once; after that it needs no network."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import huggingface_hub as hub
import platformdirs
from huggingface_hub.errors import HTTPError  # type: ignore[attr-defined]
from huggingface_hub.utils.tqdm import tqdm

from core.errors import CraftError
from core.files import named_failures, replacing
from core.progress import Progress, silent

_SIZE_TOLERANCE = 0.02  # sizes are stated in whole megabytes


@dataclass(frozen=True)
class Model:
    title: str  # names it to the user, in the middle of a sentence
    repository: str  # on huggingface.co
    files: tuple[str, ...]
    megabytes: int

    def __str__(self) -> str:
        return f"{self.title} ({self.megabytes} MB)"

    @property
    def is_present(self) -> bool:
        return self._folder() is not None

    def fetch(self, progress: Progress = silent) -> Path:
        """The folder that holds its files, which are downloaded if they are not here yet."""
        if folder := self._folder():
            return folder
        task = f"Downloading {self}"
        progress(task, 0, 0)
        try:
            paths = [self._download(name, task, progress) for name in self.files]
        except (HTTPError, ConnectionError) as error:
            raise CraftError(
                f"Craft needs the network once, to download {self.title} ({self.repository}), "
                "and could not reach it."
            ) from error
        except OSError as error:
            raise CraftError(f"Could not save {self.title}: {error}.") from error
        return _root(paths[0], self.files[0])

    def take_from(self, folder: Path, progress: Progress = silent) -> None:
        """Copies it from a folder of its published files, for where downloads are blocked."""
        if missing := [name for name in self.files if not (folder / name).is_file()]:
            raise CraftError(
                f"{folder} does not hold {self.title}: it lacks {', '.join(missing)}, "
                f"from huggingface.co/{self.repository}."
            )
        megabytes = sum((folder / name).stat().st_size for name in self.files) / 1e6
        if abs(megabytes - self.megabytes) > max(1, _SIZE_TOLERANCE * self.megabytes):
            raise CraftError(
                f"{folder} holds {megabytes:.0f} MB, so it is not the whole of {self}, "
                f"from huggingface.co/{self.repository}."
            )
        for done, name in enumerate(self.files):
            progress(f"Copying {self}", done, len(self.files))
            copy = self._taken / name
            with named_failures(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as draft:
                shutil.copyfile(folder / name, draft)
        progress(f"Copying {self}", len(self.files), len(self.files))

    @property
    def _taken(self) -> Path:
        return platformdirs.user_data_path("craft", appauthor=False) / "models" / self.repository

    def _folder(self) -> Path | None:
        places = [self._taken]
        cached = hub.try_to_load_from_cache(self.repository, self.files[0])
        if isinstance(cached, str):
            places.append(_root(Path(cached), self.files[0]))
        whole = (place for place in places if all((place / name).is_file() for name in self.files))
        return next(whole, None)

    def _download(self, name: str, task: str, progress: Progress) -> Path:
        class Reporter(tqdm):
            """The hub reports only to a progress bar, so this unseen one passes its counts on."""

            def __init__(self, total: int | None = None, initial: int = 0, **_: object) -> None:
                super().__init__(total=total, initial=initial, disable=True)  # type: ignore[no-untyped-call]

            def update(self, n: int = 1) -> None:
                self.n += n
                progress(task, self.n, self.total or self.n)

        # Ask first: with no network, the download itself would retry for half a minute.
        url = hub.hf_hub_url(self.repository, name)
        hub.get_hf_file_metadata(url, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
        return Path(hub.hf_hub_download(self.repository, name, tqdm_class=Reporter))


def _root(path: Path, name: str) -> Path:
    """The folder in which `path` has the relative name `name`."""
    return path.parents[name.count("/")]


_TRANSFORMER = ("config.json", "model.safetensors")

TEXT_ENCODER = Model(
    "the text encoder", "Xenova/all-MiniLM-L6-v2", ("tokenizer.json", "onnx/model.onnx"), 91
)
SAM = Model("SAM 2.1", "facebook/sam2.1-hiera-tiny", _TRANSFORMER, 156)
DETECTOR = Model(
    "the OWL-ViT detector",
    "google/owlvit-base-patch32",
    (*_TRANSFORMER, "vocab.json", "merges.txt"),
    615,
)
PICTURE_ENCODER = Model(
    "the SigLIP picture encoder",
    "google/siglip-base-patch16-224",
    (*_TRANSFORMER, "tokenizer.json"),
    815,
)


def _voice(title: str, stem: str, megabytes: int) -> Model:
    return Model(title, "rhasspy/piper-voices", (f"{stem}.onnx", f"{stem}.onnx.json"), megabytes)


LJ_VOICE = _voice("the voice LJ", "en/en_US/ljspeech/medium/en_US-ljspeech-medium", 64)
JOHN_VOICE = _voice("the voice John", "en/en_US/john/medium/en_US-john-medium", 64)
CORI_VOICE = _voice("the voice Cori", "en/en_GB/cori/high/en_GB-cori-high", 114)
