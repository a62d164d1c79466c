"""Text to speech, by Piper. Piper is GPL, so only this file imports it, and only when asked."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import av
import numpy as np
from piper import PiperVoice, SynthesisConfig

from core.scene.speech import Sound
from core.sound import codec
from core.sound.limits import RATE
from core.sound.loudness import levelled

_SLOWNESS = 1.08  # a little slower than the models read, for young listeners
_PAUSE_SECONDS = 0.25  # between sentences

_loaded = cache(PiperVoice.load)


@lru_cache(maxsize=1024)
def synthesise(text: str, model: Path, semitones: float) -> Sound | None:
    """The pitch is raised by having the model speak slowly, and playing that fast."""
    words = "".join(letter if _is_pronounceable(letter) else " " for letter in text)
    if not any(letter.isalnum() for letter in words):
        return None
    speed = 2 ** (semitones / 12)
    voice = _loaded(model)
    # With no noise in the lengths of its sounds, a line takes the same time on every run.
    config = SynthesisConfig(length_scale=_SLOWNESS * speed, noise_w_scale=0.0)
    rate = round(voice.config.sample_rate * speed)
    pause = np.zeros(round(_PAUSE_SECONDS * rate), np.int16)
    sentences = [chunk.audio_int16_array for chunk in voice.synthesize(words, config)]
    if not sentences:
        return None
    parts = [part for sentence in sentences for part in (pause, sentence)][1:]
    frame = av.AudioFrame.from_ndarray(np.concatenate(parts)[None], format="s16", layout="mono")
    frame.sample_rate = rate
    samples = levelled(codec.resampled([frame], "The line"))
    return Sound.of(codec.encode(samples, "mono"), model.stem, len(samples) / RATE)


def _is_pronounceable(letter: str) -> bool:
    """Piper spells out other scripts, names emoji, and takes [[ ]] for phonemes."""
    if letter.isalpha():
        return "LATIN" in unicodedata.name(letter, "")
    return letter not in "[]*_" and unicodedata.category(letter) not in ("So", "Sk", "Cf", "Cc")
