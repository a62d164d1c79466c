import numpy as np
import pytest

from core.errors import CraftError
from core.sound import voices
from core.sound.codec import samples_of
from core.sound.limits import RATE
from core.sound.voices import VOICES, speak, voice_for, voices_installed

needs_voices = pytest.mark.skipif(not voices_installed(), reason="an optional extra")


def pitch(sound):
    """The median over its loud stretches, by autocorrelation."""
    left = samples_of(sound)[:, 0].astype(float)
    stretches = [it for it in left[: len(left) // 2048 * 2048].reshape(-1, 2048) if it.std() > 2500]
    periods = [150 + np.correlate(it, it, "full")[2047:][150:700].argmax() for it in stretches]
    return RATE / np.median(periods)


@pytest.mark.parametrize(
    ("words", "voice"),
    [(["girl", "child"], "girl"), (["old", "woman"], "old-woman"), (["bear", "animal"], "giant")],
)
def test_a_voice_suits_its_character(words, voice):
    assert voice_for(words) == voice


@pytest.mark.parametrize("words", [["girl"], ["man"], ["teapot"]])
def test_characters_who_are_alike_get_different_voices(words):
    taken = []
    for _ in range(4):
        taken.append(voice_for(words, taken))
    assert len(set(taken[:3])) == 3 and set(taken) <= set(VOICES)


@needs_voices
def test_a_boy_speaks_higher_than_a_man_at_about_the_same_pace():
    man, boy = (speak("Who will help me grow the corn?", voice) for voice in ("man", "boy"))
    assert 1 < man.seconds < 4
    assert boy.seconds == pytest.approx(man.seconds, rel=0.25)
    assert pitch(boy) > 1.25 * pitch(man)


@needs_voices
@pytest.mark.parametrize("text", ["你好，世界", "🎉 …", ""])  # noqa: RUF001
def test_what_cannot_be_pronounced_is_not_spelled_out(text):
    assert speak(text, "man") is None


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(voices, "find_spec", lambda name: None)
    with pytest.raises(CraftError, match="piper-tts"):
        speak("Hello")
