"""The kinds of file that Craft exports, and how ffmpeg is to encode each."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from core.errors import CraftError

WRITING_APP = "Craft"  # what a WebM says wrote it


@dataclass(frozen=True)
class Encoding:
    """How a video format is encoded. Its frames must be stored in the order of showing."""

    options: str
    sound_options: str
    opaque: str  # this and the next two are ffmpeg's pixel formats
    odd_sided: str
    transparent: str | None = None
    file_options: str = ""

    def pixel_format(self, size: tuple[int, int], *, transparent: bool) -> str:
        if transparent and self.transparent:
            return self.transparent
        return self.odd_sided if any(side % 2 for side in size) else self.opaque


class FormatKind(Enum):
    VIDEO = auto()
    GIF = auto()
    FRAMES = auto()
    STILL = auto()
    SUBTITLES = auto()
    STORYBOARD = auto()
    TIMELINE = auto()


@dataclass(frozen=True)
class Format:
    name: str
    kind: FormatKind
    alpha: bool = False  # whether it can leave the background out
    encoding: Encoding | None = None

    @property
    def sized(self) -> bool:
        """Whether the frame's size matters to it."""
        return self.kind not in (FormatKind.SUBTITLES, FormatKind.STORYBOARD)

    @property
    def paced(self) -> bool:
        """Whether the frame rate matters to it."""
        return self.sized and self.kind is not FormatKind.STILL


_H264 = Encoding(
    # With a fixed quantiser and no search for cuts or fades, x264 never looks ahead. That halves
    # its time. A cartoon is as faithful as at CRF 20, and about a third larger.
    "-c:v libx264 -preset veryfast -qp 22 -bf 0 -x264-params scenecut=0:weightp=0",
    "-c:a aac -aac_coder fast -b:a 160k",  # at this rate it is also the closer to the source
    opaque="yuv420p",
    odd_sided="yuv444p",  # H.264 has no odd sizes with halved colour planes
    file_options="-movflags +faststart",
)
_VP9 = Encoding(
    "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1",
    "-c:a libopus -b:a 128k",
    opaque="yuv420p",
    odd_sided="yuv420p",
    transparent="yuva420p",
    file_options=f"-metadata encoding_tool={WRITING_APP}",
)
_PRORES = Encoding(
    "-c:v prores_ks -qscale:v 4 -vendor apl0",  # the pixel format selects 422 HQ or 4444
    "-c:a pcm_s16le",
    opaque="yuv422p10le",
    odd_sided="yuv444p10le",
    transparent="yuva444p10le",
)

FRAMES = Format("Folder of PNG frames", FormatKind.FRAMES, alpha=True)
_JPEG = Format("JPEG still", FormatKind.STILL)

FORMATS = {
    ".mp4": Format("MP4 video", FormatKind.VIDEO, encoding=_H264),
    ".webm": Format("WebM video", FormatKind.VIDEO, alpha=True, encoding=_VP9),
    ".mov": Format("ProRes video", FormatKind.VIDEO, alpha=True, encoding=_PRORES),
    ".gif": Format("GIF animation", FormatKind.GIF, alpha=True),
    "": FRAMES,
    ".png": Format("PNG still", FormatKind.STILL, alpha=True),
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".srt": Format("SRT subtitles", FormatKind.SUBTITLES),
    ".vtt": Format("WebVTT subtitles", FormatKind.SUBTITLES),
    ".pdf": Format("Storyboard or picture book PDF", FormatKind.STORYBOARD),
    ".otio": Format("OpenTimelineIO timeline", FormatKind.TIMELINE),
}
STILL_SUFFIXES = tuple(suffix for suffix, each in FORMATS.items() if each.kind is FormatKind.STILL)


def format_of(path: Path, *, transparent: bool = False) -> Format:
    """The format that a path's extension asks for."""
    found = FORMATS.get(path.suffix.lower())
    if found is None:
        raise CraftError(
            f"Cannot write {path}: {path.suffix} is not a format that Craft exports. "
            f"Use {', '.join(filter(None, FORMATS))}, or no extension for a folder of PNG frames."
        )
    if transparent and not found.alpha:
        able = ", ".join(suffix for suffix, each in FORMATS.items() if suffix and each.alpha)
        raise CraftError(
            f"Cannot write {path}: {found.name} cannot be transparent. "
            f"Use {able}, or no extension for a folder of PNG frames."
        )
    return found


def playback_warning(path: Path, size: tuple[int, int]) -> str | None:
    """Why some players will not open this export, if there is a reason."""
    if format_of(path).encoding is _H264 and any(side % 2 for side in size):
        return "Some players cannot open an MP4 with an odd width or height."
    return None
