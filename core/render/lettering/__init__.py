"""Words on the picture, set and drawn by Skia. It is imported only once there are words."""

from core.errors import CraftError

try:
    import skia  # noqa: F401
except ImportError as error:  # a server may lack the system's graphics libraries
    raise CraftError(
        f"Craft cannot draw text: {error}. On Debian or Ubuntu, install libegl1 and libgl1."
    ) from error
