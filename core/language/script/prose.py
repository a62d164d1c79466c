"""A story in plain text: its title and its paragraphs, however its lines were broken."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise

from core.language.script.changes import transition_in
from core.language.script.division import Division
from core.language.script.values import Script
from core.scene.scene import TitleCard

_LONGEST_TITLE = 80
_NARROWEST_PAGE = 40  # lines that were wrapped are at least this long
_SHORT_WORD = 4  # letters: in a title, these need no capital

_ENDS_SENTENCE = re.compile(r"""[.!?…。\uff01\uff1f:]["”'\u2019»)]*$|["”»]$""")
_MARKED_TITLE = re.compile(r"(?:#+ |title: *)(.+)|\*+([^*]+)\*+", re.IGNORECASE)
_BYLINE = re.compile(r"(\w+ )?by .{1,60}|author:.*", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,4}[.)]|(?i:scene) \d{1,4} ?[.:-]) +(?=[\w\"“])")
_PLAY_LINE = re.compile(r"(?P<label>(?:[A-Z][\w.'-]* ?){1,3}(?:\([^()]*\))?): (?P<words>.+)")
_NO_SPEAKERS = frozenset(
    {"act", "caption", "cast", "chapter", "characters", "moral", "note", "place", "scene"}
    | {"setting", "shot", "time", "close", "close-up", "cut", "fade", "dissolve"}
)
_QUOTATION_MARKS = str.maketrans('"“”', "'\u2018\u2019")


def parse(lines: list[str]) -> Script:
    lines = list(dropwhile(lambda line: not line, lines))
    title, body, warnings = _title_and_body(lines)
    division = Division()
    for paragraph in _paragraphs(_with_labels([_LIST_MARK.sub("", line) for line in body])):
        for line in paragraph:
            division.take_in(line)
        division.close()
    return Script(tuple(division.entries), title, warnings)


def labelled(label: str, words: str) -> str:
    """A speech in the form by which the reader knows its speaker for certain."""
    return f"{label}: “{words.translate(_QUOTATION_MARKS)}”"


def _title_and_body(lines: list[str]) -> tuple[TitleCard | None, list[str], tuple[str, ...]]:
    first, *rest = lines or [""]
    marked = _MARKED_TITLE.fullmatch(first)
    is_certain = bool(marked) or _has_capitals(first)
    is_title = is_certain or _is_set_apart(first, rest)
    if not (is_title and any(rest)) or len(first) > _LONGEST_TITLE or transition_in(first)[0]:
        return None, lines, ()
    credits = []
    while len(list(filter(None, rest[:4]))) > 1 and _is_credit(rest):
        rest = list(dropwhile(lambda line: not line, rest))
        credits.append(rest.pop(0))
    text = next(filter(None, marked.groups())) if marked else first
    warning = f'"{text}" is taken for the title. End it with a full stop to make it a scene.'
    title = TitleCard(text, " · ".join(credits)[: 2 * _LONGEST_TITLE])
    return title, rest, () if is_certain else (warning,)


def _has_capitals(line: str) -> bool:
    """True of "The Fox and the Crow" and "WHO STOLE THE CAKE?"."""
    words = line.split()
    is_cased = bool(words) and not any(it[0].islower() for it in (words[0], words[-1]))
    long_words = (word for word in words if len(word) > _SHORT_WORD)
    is_speech = ":" in line or line.endswith((".", ",", '"', "”", "'", "\u2019"))
    has_capital = any(map(str.isupper, line))
    return is_cased and has_capital and not is_speech and not any(it.islower() for it in long_words)


def _is_set_apart(line: str, rest: list[str]) -> bool:
    """True of a line that lacks the full stop with which the story ends."""
    following = [it for it in rest if it]
    if not following or _ENDS_SENTENCE.search(line) or not _ENDS_SENTENCE.search(following[-1]):
        return False
    return not rest[0] or (len(line) < _NARROWEST_PAGE and not rest[0][0].islower())


def _is_credit(lines: list[str]) -> bool:
    """Whether the next line says who wrote it, or hangs under the title as a date does."""
    line = next(filter(None, lines))
    if line.endswith((".", "!", "?", '"', "”")) or len(line) > _LONGEST_TITLE:
        return False
    return bool(_BYLINE.fullmatch(line)) or (line == lines[0] and "" in lines[1:3])


def _with_labels(lines: list[str]) -> list[str]:
    """A play's "Fox: Good morning" is a speech, if there are several such lines."""
    found = {line: it for line in lines if (it := _PLAY_LINE.fullmatch(line))}
    speeches = {
        line: labelled(it["label"].strip(), it["words"].strip('"“”'))
        for line, it in found.items()
        if it["label"].split()[0].lower() not in _NO_SPEAKERS
    }
    return [speeches.get(line, line) for line in lines] if len(speeches) > 1 else lines


def _paragraphs(lines: list[str]) -> Iterator[list[str]]:
    """Blank lines part them. Where there are none, as in Word's text, each line is one."""
    blocks = [list(block) for is_text, block in groupby(lines, bool) if is_text]
    broken = [
        line
        for block in blocks
        for line, following in pairwise(block)
        if not _ENDS_SENTENCE.search(line) and (following[0].islower() or line[-1] == ",")
    ]
    is_wrapped = bool(broken) and bool(_ENDS_SENTENCE.search(blocks[-1][-1]))
    width = max(map(len, lines)) if is_wrapped else None
    for block in blocks:
        whole = list(_unwrapped(block, width))
        yield from [whole] if len(blocks) > 1 else ([line] for line in whole)


def _unwrapped(lines: list[str], width: int | None) -> Iterator[str]:
    """Joins each line that stops in mid-sentence, or that had no room for the next word."""
    parts = [lines[0]]
    for line, following in pairwise(lines):
        is_full = width is not None and len(f"{line} {following.split()[0]}") > width
        is_broken = width is not None and not _ENDS_SENTENCE.search(line)
        if not (is_full or is_broken):
            yield " ".join(parts)
            parts = []
        parts.append(following)
    yield " ".join(parts)
