"""How much Craft takes on. Input past these is refused before any work starts."""

MAX_CAPTION_CHARACTERS = 2_000
MAX_ENTITIES = 24  # individuals: "three ducks" are three
MAX_FRAME_SIDE = 4_096
MAX_SECONDS = 120.0
MAX_FPS = 120
