"""From one caption to a film of one scene, for the command line and the Python API alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.compose.opening import open_scene
from core.compose.proposal import Proposal
from core.errors import CraftError
from core.film.order import Order
from core.scene.camera import Camera
from core.scene.reading import Reading
from core.scene.scene import Film, Scene

if TYPE_CHECKING:
    from core.compose.composer import Composer

NOTHING_TO_SHOW = "There is nothing to show."


def film_of(
    reading: Reading,
    composer: "Composer",
    order: Order,
    on_proposal: Callable[[Proposal], None] | None = None,
) -> Film:
    width, height = order.size
    scene = open_scene(reading, Camera.standard(width / height), order.seconds)
    if reading.entities or reading.setting:
        scene = composer.complete(scene, seed=order.seed, on_proposal=on_proposal)
    return Film((scene,), order.size, order.fps)


def shows_something(scene: Scene, *, transparent: bool = False) -> bool:
    anyone = any(placed.spans for placed in scene.placements)
    return anyone or (scene.reading.setting is not None and not transparent)


def nothing_to_show(scene: Scene) -> CraftError:
    """With the reasons."""
    return CraftError(" ".join([NOTHING_TO_SHOW, *(notice.message for notice in scene.notices)]))
