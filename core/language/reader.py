"""Reads a script into a story. docs/reader.md says how."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from core.downloads import STORY_ENCODER, DownloadError
from core.language.appearance import with_appearances
from core.language.caption_reader import CaptionReader
from core.language.encoder import TextEncoder
from core.language.genre import is_a_story
from core.language.lettering import with_lettering
from core.language.script.blocks import Script
from core.language.syntax.spelling import respelt
from core.paths import WEIGHTS
from core.progress import Progress, silent
from core.scene.reading import Reading
from core.scene.readings import reading_of
from core.scene.validation import check_caption
from core.story.planner import plan_story
from core.story.story import Notice, Story

if TYPE_CHECKING:
    from core.language.prose.model import StoryModel

STORY_WEIGHTS = WEIGHTS / "story_reader.safetensors"

_NO_STORY = Story()
_WITHOUT_THE_ENCODER = (
    f"Without {STORY_ENCODER}, a story is read as if it were a caption, and much of its cast may "
    "be wrong. Get it under Library > Large models, or with `craft models add`."
)
_LOADING = Lock()


class Reader:
    """Gives a story to the network, and a plain description to the rules.

    Safe to share between threads. The network is loaded when the first story comes.
    """

    def __init__(
        self,
        encoder: TextEncoder,
        weights: Path = WEIGHTS / "reader.safetensors",
        story_weights: Path = STORY_WEIGHTS,
    ) -> None:
        self._encoder, self._story_weights = encoder, story_weights
        self._captions = CaptionReader(encoder, weights)
        self.read("A dog runs.")  # loads the dictionary now, and not during the first caption

    def read(self, caption: str, own_names: Collection[str] = ()) -> Reading:
        """What one caption says, and nothing that the planner would add.

        Raises CraftError if the caption is empty or past a limit. Any other text is read.
        """
        check_caption(caption)
        story = self.story(Script.of_caption(caption), own_names=own_names)
        [plan] = plan_story(story, as_one_scene=True, clothed=False)
        return reading_of(plan, told_only=True)

    def story(
        self,
        script: Script,
        earlier: Story = _NO_STORY,
        own_names: Collection[str] = (),
        progress: Progress = silent,
    ) -> Story:
        """A script's story, with the entities of `earlier` that its names and pronouns may mean.

        `own_names`, in lower case, are read as names whatever else they might be.
        """
        warnings = list(script.warnings)
        is_story = is_a_story(script, earlier)
        if is_story and (model := _story_model(self._story_weights, script, progress)):
            respell = partial(respelt, ranks=self._encoder.vocabulary)
            story = model.story(script, earlier, own_names, respell, progress)
        else:
            story = self._captions.story(script, earlier, own_names, progress)
            warnings += [_WITHOUT_THE_ENCODER] * is_story
        story = with_lettering(story, earlier)
        story = with_appearances(story)
        first, *others = story.sentences
        first = replace(first, notices=(*first.notices, *map(Notice, warnings)))
        title, byline = (script.title.text, script.title.byline) if script.title else ("", "")
        return Story(story.entities, (first, *others), title, byline, is_narrated=script.is_prose)


def release_story_model() -> None:
    """Free its memory. The next story loads it again."""
    _loaded.cache_clear()


@cache  # one for all readers, since it is large
def _loaded(weights: Path) -> "StoryModel":
    from core.language.prose.model import StoryModel  # a caption does without

    return StoryModel.load(weights)


def _story_model(weights: Path, script: Script, progress: Progress) -> "StoryModel | None":
    """None if its encoder cannot be had. A caption, which may be half typed, starts no download."""
    with _LOADING:
        try:
            if script.is_prose and not STORY_ENCODER.is_present:
                STORY_ENCODER.fetch(progress)
            return _loaded(weights) if STORY_ENCODER.is_present else None
        except DownloadError:
            return None
