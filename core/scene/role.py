"""A member of a film's cast."""

from dataclasses import dataclass

from core.scene.placement import Variant


@dataclass(frozen=True)
class Role:
    """Who plays a name, in every scene."""

    name: str  # as a viewer would read it: "Mia", "Fox", "Old man"
    subject: str | None = None  # the body or cut-out, as a record has it; None if only heard
    variant: Variant = Variant()  # its look, colour and costume; moods come and go with scenes
    voice: str | None = None  # None leaves it to be chosen to suit the character
    noun: str = ""  # what it is: "girl", "fox"
    pronoun: str = ""  # "he" or "she", if the script says

    @property
    def key(self) -> str:
        return self.name.casefold()
