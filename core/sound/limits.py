"""The form and the size of the sound that Craft takes on."""

RATE = 48_000  # samples a second: what Opus and video both use
MAX_SOUND_MINUTES = 15  # music repeats, so a film may be longer
MAX_SOUND_MEGABYTES = 256  # of the user's file; the longest sound as a WAV fits
