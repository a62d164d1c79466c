"""From a story or a screenplay to the captions of its scenes. No model is needed for this."""

from core.language.script.parsing import SUFFIXES, is_script, parse, read_script
from core.language.script.values import Entry, Script

__all__ = ["SUFFIXES", "Entry", "Script", "is_script", "parse", "read_script"]
