"""What is asked of a film besides its words."""

from dataclasses import dataclass

from core.scene.validation import check_frames, check_seconds


@dataclass(frozen=True)
class Order:
    """One that is past a limit is refused as it is made, and so before any model loads."""

    size: tuple[int, int]
    fps: int
    seconds: float | None = None  # of each scene; None leaves it as long as it needs
    seed: int = 0

    def __post_init__(self) -> None:
        check_frames(self.size, self.fps)
        if self.seconds is not None:
            check_seconds(self.seconds)
