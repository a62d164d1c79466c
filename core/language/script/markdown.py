"""Takes Markdown's marks out of text, and leaves its lines as they were.

Most text that comes here is not Markdown, so whatever would swallow plain words is turned off:
indented code, underlined headings, link definitions, and tags other than the usual few.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_HAS_INLINE_MARK = re.compile(r"[*_`\\]|&#?\w+;")
_TARGET = (
    r"\((?=[^()\s]*[./#])[^()\s]+(?: \"[^\"\n]*\")?\)"  # and not the aside in "[sighs](sadly)"
)
_IMAGE = re.compile(rf"!\[[^\[\]]*\]{_TARGET}")
_LINK = re.compile(rf"\[([^\[\]]*)\]{_TARGET}")
_LONGEST_STYLED = 5_000  # characters: the library is slow on a long run of marks
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_TYPEWRITERS_QUOTE = re.compile(r"(?<!\S)`(?=\w[^`]*[.,!?]')")
_UNPAIRED = re.compile(r"(?<![\w*])(?:\*\*|_)(?=[^\s*_])|(?<=[.,!?:\"”])(?:\*\*|_)(?![*_])")

_FRONT_MATTER = re.compile(r"\A\s*---\n((?:[\w-]+:.*\n(?:[ -] .*\n)*|\n)+)(?:---|\.\.\.)\n")
_KEPT_FIELD = re.compile(r"""(?im)^(title|author): *["']?(.*?)["']?$""")
_COMMENT = re.compile(r"(?s)<!--(?:(?!<!--).)*?-->")
_TAG = re.compile(
    r"(?i)</?(?:b|i|u|p|em|strong|center|div|span|img|sub|sup)(?: [^<>\n]*=[^<>\n]*)?>"
)
_LINE_BREAK = re.compile(r"(?im)<br ?/?>\n?|\\\n")
_FENCE = re.compile(r"(?m)^ *(?:```+|~~~+) ?[\w-]*$")
_TABLE_HEAD = re.compile(r"(?m)^\|.*\|\n\|[ :|-]+\|\n")
_TABLE_ROW = re.compile(r"(?m)^\|([^|\n]*)\|(.*)\|$")
_QUOTE_MARK = re.compile(r"(?m)^ {0,3}(?:> ?)+")
_BULLET = re.compile(r"(?m)^ *[*+] (?=[^\s*]|\*+\w)")
_HEADING = re.compile(r"(?m)^ {0,3}#{1,6} +(.*?)(?: #+)?$")
_EMPHASISED_FIRST_LINE = re.compile(r"\A\s*(\*{1,3})([^*\n]*[^*\n.:])\1(?=\n)")


def without_wrapping(text: str) -> str:
    """Without comments and code fences, and with only the title and author of its front matter."""
    if matter := _FRONT_MATTER.match(text):
        fields = (f"{key}: {value}" for key, value in _KEPT_FIELD.findall(matter[1]))
        text = "\n".join([*fields, "", text[matter.end() :]])
    return _FENCE.sub("", _COMMENT.sub("", text))


def plain_lines(lines: list[str]) -> list[str]:
    """With "# " before each heading and "• " before each bullet, and no other mark."""
    text = _LINE_BREAK.sub("\n", _TAG.sub("", _QUOTE_MARK.sub("", "\n".join(lines))))
    text = _TABLE_ROW.sub(_as_labelled_line, _TABLE_HEAD.sub("", text))
    text = _EMPHASISED_FIRST_LINE.sub(r"# \2", _HEADING.sub(r"# \1", _BULLET.sub("• ", text)))
    paragraphs = ("\n".join(group) for _, group in groupby(text.split("\n"), _is_text))
    return [line.rstrip(" ") for line in "\n".join(map(without_emphasis, paragraphs)).split("\n")]


def without_emphasis(text: str) -> str:
    """The words that Markdown's inline marks enclose. A link leaves its words, an image nothing."""
    text = _LINK.sub(r"\1", _IMAGE.sub("", text))
    if not _HAS_INLINE_MARK.search(text):
        return text
    if len(text) > _LONGEST_STYLED:
        middle = len(text) // 2
        cut = max(text.rfind("\n", middle // 2, middle), text.rfind(". ", middle // 2, middle)) + 1
        return without_emphasis(text[: cut or middle]) + without_emphasis(text[cut or middle :])
    text = _TYPEWRITERS_QUOTE.sub("'", _TIMES.sub(r"\\*", text))
    return _UNPAIRED.sub("", "".join(_words(_parser().parseInline(text)[0].children or [])))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most text has no marks

    return MarkdownIt("zero").enable(["emphasis", "escape", "entity", "backticks"])


def _is_text(line: str) -> bool:
    return bool(line.strip())


def _words(tokens: list["Token"]) -> Iterator[str]:
    return (token.content for token in tokens if token.type in ("text", "code_inline"))


def _as_labelled_line(row: re.Match[str]) -> str:
    """A table's row, as in a play that has the speakers in its first column."""
    cells = " ".join(cell.strip() for cell in row[2].split("|"))
    return f"{row[1].strip(' *:')}: {cells}".removeprefix(": ")
