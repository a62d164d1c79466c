"""The story network with its weights, ready to read a script."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file

from core.downloads import STORY_ENCODER
from core.errors import CraftError
from core.language.prose.assembly import story_of
from core.language.prose.interpretation import Interpretation
from core.language.prose.manuscript import Manuscript
from core.language.prose.neural.backbone import Adapted, Backbone, Size
from core.language.prose.neural.guesses import Guesses
from core.language.prose.neural.network import StoryNetwork
from core.language.prose.neural.pieces import PieceCutter
from core.language.prose.neural.questions import Choices
from core.language.prose.neural.word_list import WordList
from core.language.script.blocks import Script
from core.progress import Progress, silent
from core.story.story import Story

_NO_STORY = Story()


class _Notes(BaseModel):
    size: Size
    choices: Choices


class StoryModel:
    """Safe to share between threads."""

    def __init__(self, network: StoryNetwork, cutter: PieceCutter) -> None:
        self.network, self.cutter = network, cutter

    @classmethod
    def untrained(cls, size: Size, choices: Choices, progress: Progress = silent) -> Self:
        """On the published encoder, which is downloaded the first time."""
        folder = STORY_ENCODER.fetch(progress)
        with safe_open(folder / "model.safetensors", "pt") as file:
            backbone = Backbone(lambda name: file.get_tensor(f"roberta.{name}"), size)
        return cls(StoryNetwork(backbone, choices), PieceCutter(folder / "tokenizer.json"))

    @classmethod
    def trainable(cls, weights: Path) -> Self:
        """Raises CraftError if the file does not hold a story network."""
        try:
            tensors = load_file(weights)
            notes = _Notes.model_validate_json(tensors["notes"].numpy().tobytes())
            model = cls.untrained(notes.size, notes.choices)
            model.network.load_state_dict(tensors)
        except (OSError, SafetensorError, KeyError, ValidationError, RuntimeError) as error:
            message = f"The weights in {weights} are missing, damaged or of another kind."
            raise CraftError(message) from error
        return model

    @classmethod
    def load(cls, weights: Path) -> Self:
        """As `trainable`, but only for reading, at which it is quicker."""
        model = cls.trainable(weights)
        for module in model.network.eval().requires_grad_(False).modules():
            if isinstance(module, Adapted):
                module.merge()
        return model

    def story(
        self,
        script: Script,
        earlier: Story = _NO_STORY,
        own_names: Collection[str] = (),
        respell: Callable[[str], str] = str,
        progress: Progress = silent,
    ) -> Story:
        """As `Reader.story`, for a script that has a word. `respell` mends a misspelt noun."""
        manuscript = Manuscript.of(script, earlier)
        guesses = Guesses(WordList(manuscript.text), self.network, self.cutter, progress)
        return story_of(Interpretation(manuscript, guesses, earlier, own_names), respell)
