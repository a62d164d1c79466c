"""SAM 2.1, looking through a window that follows the subject.

The window spends the model's few pixels on the subject, so that a small input gives a fine edge.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

import numpy as np
import torch
from cachetools import LRUCache
from transformers import Sam2VideoConfig, Sam2VideoInferenceSession, Sam2VideoModel

from core.ingest.cutters.base import Cutter, Key
from core.ingest.flow import carry
from core.ingest.masks import HALF, Mask
from core.ingest.pretrained import as_input, loading
from core.ingest.prompts import Hint
from core.ingest.rasters import resized
from core.ingest.windows import Window, longer_side
from core.library.segment import Pixels
from core.models.device import best_device
from core.scene.geometry import Box, Point

_SIDE = 448  # a whole number of the encoder's attention windows
_MEAN, _DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_RECENT_MEMORIES = 2
_KEY_MEMORIES = 2  # the key frames on either side
_MARGIN = 0.2  # of a subject's size
_LEAST_MARGIN = 0.03  # of the picture's
_CLOSING = 0.1  # the share of its slack that a window gives up at each look
_OPENING = 0.1  # of its size: how much it widens at each look while the subject is hidden
_MOST_HIDDEN = 25  # frames, after which a hidden subject is taken to have gone
_MOST_DOUBT = 0.12  # flow stands in for the model until it has left this much unexplained
_LEAST_DOUBT = 0.035  # a frame: faint edges slip without showing it
_PLAUSIBLE = 0.1  # the model is seldom as sure of a whole figure as of its parts
_EVERYTHING = 0.8  # of the picture: an answer that large is the scenery


class Sam(Cutter):
    def __init__(self, folder: Path) -> None:
        with loading(folder):
            config: Any = Sam2VideoConfig.from_pretrained(folder)
            config.image_size = config.prompt_encoder_config.image_size = _SIDE
            config.vision_config.backbone_config.image_size = [_SIDE, _SIDE]
            config.vision_config.backbone_feature_sizes = [[_SIDE // by] * 2 for by in (4, 8, 16)]
            config.memory_attention_rope_feat_sizes = [_SIDE // 16] * 2
            config.max_cond_frame_num = _KEY_MEMORIES
            self._model = Sam2VideoModel.from_pretrained(folder, config=config).to(best_device())
        self._model.num_maskmem = 1 + _RECENT_MEMORIES
        self._embeddings: LRUCache[int, list[torch.Tensor]] = LRUCache(4)
        self._lock = Lock()

    def mask(self, picture: Pixels, hint: Hint) -> Mask | None:
        box = hint.box
        if box is None:  # clicks do not say how large it is, so look at everything first
            rough = self._answer(picture, Window.whole(picture), hint)
            if rough is None:
                return None
            box = rough.box
        kept = [(x, y) for x, y, inside in hint.clicks if inside]
        box = Box.around([*box.corners, *kept])
        return self._answer(picture, _window(box, picture), Hint(hint.frame, box, hint.clicks))

    def track(
        self, pictures: Sequence[Pixels], keys: Mapping[int, Key], advance: Callable[[], None]
    ) -> list[Mask | None]:
        """Each key is followed halfway to the next, then back to where it meets another track."""
        masks = [keys[at].mask if at in keys else None for at in range(len(pictures))]
        if all(masks):
            return masks
        memory, starts = _Memory(self._model), sorted(keys)
        for start in starts:
            memory.remember(start, pictures[start], keys[start].mask)

        def fill(run: range) -> None:
            followed = _follow(memory, pictures, run, keys[run.start].mask)
            for frame, found in zip(run[1:], followed, strict=False):
                masks[frame] = found
                advance()

        halfways = [(start + end) // 2 + 1 for start, end in pairwise(starts)]
        for start, stop in zip(starts, [*halfways, len(pictures)], strict=True):
            fill(range(start, stop))
            met = max((frame for frame in range(start) if masks[frame]), default=-1)
            fill(range(start, met, -1))
        return masks

    @torch.inference_mode()
    def _answer(self, picture: Pixels, window: Window, hint: Hint) -> Mask | None:
        def in_window(x: float, y: float) -> list[float]:
            return [_SIDE * share for share in window.box.fraction(Point(x, y))]

        # The model's own labels for the points of a prompt.
        points = [(*in_window(x, y), int(inside)) for x, y, inside in hint.clicks]
        if box := hint.box:
            points = [(*in_window(*box[:2]), 2), (*in_window(*box[2:]), 3), *points]
        prompt = torch.tensor([[points]], device=best_device())
        model, embedding = self._model, self._embedding(window.of(picture))
        sparse, dense = model.prompt_encoder(prompt[..., :2], prompt[..., 2].long(), None, None)
        logits, confidence, _, _ = model.mask_decoder(
            image_embeddings=embedding[-1],
            image_positional_embeddings=model.get_image_wide_positional_embeddings(),
            sparse_prompt_embeddings=sparse,
            dense_prompt_embeddings=dense,
            multimask_output=hint.box is None,
            high_resolution_features=embedding[:-1],
        )
        return _as_mask(_fullest(logits[0, 0], confidence[0, 0]), window)

    def _embedding(self, view: Pixels) -> list[torch.Tensor]:
        key = crc32(view.tobytes())
        with self._lock:
            if key not in self._embeddings:
                self._embeddings[key] = self._model.get_image_embeddings(_input(view))
            return self._embeddings[key]


class _Memory:
    """What the model has seen of one subject."""

    def __init__(self, model: Sam2VideoModel) -> None:
        self._model = model
        device = best_device()
        self._session = Sam2VideoInferenceSession(
            inference_device=device, inference_state_device=device, dtype=torch.float32
        )
        self._subject = self._session.obj_id_to_idx(0)

    def remember(self, step: int, picture: Pixels, mask: Mask) -> None:
        window = _window(mask.box, picture)
        shown = torch.from_numpy(resized(mask.within(window), (_SIDE, _SIDE)) > HALF)
        self._session.add_mask_inputs(self._subject, step, shown[None, None])
        self._session.obj_with_new_inputs = [0]
        self.look(step, picture, window, backwards=False)

    def look(self, step: int, picture: Pixels, window: Window, backwards: bool) -> Mask | None:
        view = _input(window.of(picture))
        output = self._model(self._session, frame_idx=step, frame=view, reverse=backwards)
        self._session.processed_frames = None  # or it would keep them all
        return _as_mask(output.pred_masks[0, 0], window)


def _follow(
    memory: _Memory, pictures: Sequence[Pixels], run: range, start: Mask
) -> Iterator[Mask | None]:
    """Masks for the frames of a run after its first, until the subject has gone."""
    mask: Mask | None = start
    window = _window(start.box, pictures[0])
    steps = iter(run[1:])  # the model's clock skips the frames that it does not look at
    doubt, hidden = 0.0, 0
    for before, frame in pairwise(run):
        picture = pictures[frame]
        moved, unexplained = carry(mask, pictures[before], picture) if mask else (None, 1.0)
        is_leaving = mask is not None and _is_leaving(mask, start, picture)
        doubt += max(unexplained, _LEAST_DOUBT)
        if moved and doubt < _MOST_DOUBT and not is_leaving:
            mask = moved
        else:
            window = _next_window(window, moved or mask, picture)
            mask, doubt = memory.look(next(steps), picture, window, run.step < 0), 0.0
        hidden = 0 if mask else hidden + 1
        if hidden > _MOST_HIDDEN or (hidden and is_leaving):
            return
        yield mask


def _is_leaving(mask: Mask, whole: Mask, picture: Pixels) -> bool:
    return mask.touches_edge(picture) and mask.area < whole.area / 2


def _window(box: Box, picture: Pixels) -> Window:
    margin = max(_MARGIN * longer_side(box), _LEAST_MARGIN * max(picture.shape))
    return Window.around(box, margin, picture)


def _next_window(window: Window, mask: Mask | None, picture: Pixels) -> Window:
    """It opens at once and closes slowly, so that a part that was hidden can come back."""
    last = window.box
    if mask is None:
        return Window.around(last, _OPENING * longer_side(last), picture)
    wanted = Box(*_window(mask.box, picture))
    closed = Box(*(old + _CLOSING * (new - old) for old, new in zip(last, wanted, strict=True)))
    return Window.around(Box.around([*wanted.corners, *closed.corners]), 0, picture)


def _fullest(logits: torch.Tensor, confidence: torch.Tensor) -> torch.Tensor:
    """The largest plausible answer: who clicks on a shirt means the person."""
    shares = (logits > 0).float().mean(dim=(1, 2))
    plausible = (confidence >= _PLAUSIBLE) & (shares < _EVERYTHING)
    return logits[(shares * plausible).argmax()]


def _input(view: Pixels) -> torch.Tensor:
    return as_input(view, _SIDE, _MEAN, _DEVIATION)


def _as_mask(logits: torch.Tensor, window: Window) -> Mask | None:
    enlarged = resized(logits.float().cpu().numpy(), window.size)
    return Mask.of(255 * np.clip(0.5 + enlarged / 4, 0, 1), window)
