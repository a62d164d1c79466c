"""The user's own sound files: recordings of lines, and music."""

from pathlib import Path

from core.errors import CraftError
from core.scene.speech import Sound
from core.sound import codec, loudness
from core.sound.limits import MAX_SOUND_MEGABYTES, RATE

SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac", ".aif", ".aiff", ".wma")


def load_sound(path: Path) -> Sound:
    """A levelled and compressed copy, which no longer needs the file."""
    try:
        if path.stat().st_size > MAX_SOUND_MEGABYTES * 2**20:
            raise CraftError(f"{path} is larger than {MAX_SOUND_MEGABYTES} MB.")
        if not path.is_file():
            raise CraftError(f"{path} is not a sound file.")
        data = path.read_bytes()
    except OSError as error:
        raise CraftError(f"Cannot open {path}: {error.strerror}.") from error
    samples = loudness.levelled(codec.decode(data, str(path)))
    return Sound.of(codec.encode(samples, "stereo"), path.name, len(samples) / RATE)
