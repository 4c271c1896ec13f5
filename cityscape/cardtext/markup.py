"""Card text as card tools write it: icons, formatting, and each tool's mark for a line break."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from cityscape.cardtext.words import spelt
from cityscape.effects.parts.phrases import fault
from cityscape.errors import CardTextError
from cityscape.names import quote

LONGEST_TEXT: Final = 1000

_STRUCK = re.compile(
    r"~+[^\W\d][^~]*~+|~~[^~]+~~|[<\[](?:s|del|strike)[>\]]|\{\.x\}|strikethrough|line-through",
    re.I,
)
# In a picture or an icon, the last group that matched holds its name or the path of its file.
_PICTURE = re.compile(
    r"<(?:img|icon|sprite(?! *= *\d))\b(?:[^<>]*?\b(?:src|name))? *[=:] *[\"']?([^<>\"';=]+?)"
    r"(?:[\"';][^<>]*| +\w+=[^<>]*| */)?>"
    r"|<(?:i|span) class=[\"'](?:[\w-]+ )*([\w-]+)[\"'] *(?:/>|> *</\w+>)"
    r"|\[(?:img|icon)\]([^\[\]]+)\[/\w+\]|!\[[^\[\]]*\]\(([^()]+)\)"
    r"|[{\[](?:img|icon)[:=] *([^\[\]{}]+)[}\]]",
    re.I,
)
_STYLES = "b|i|u|em|strong|span|font|big|small|color|size|center|nobr"
_FORMATTING = re.compile(
    rf"</?(?:{_STYLES}|f|f[cs]|bgc|[xy]o|ls|a[clr]|caps|spc|[bi]-auto|kw-\w|key|nospellcheck)"
    rf"(?:[ =:][^<>]*)?/?>|\[/?(?:{_STYLES})(?:=[^\[\]]*)?\]"
    r"|\{[./](?:[biu]|fs?|c)(?::[^{}]*)?\}"
    r"|(?<=[-+−])[*_]+",  # A sign stays with its number.
    re.I,
)
_BREAK = re.compile(
    r"\r\n|[\r\v\f\x85\u2028\u2029¶]|_x000[ad]_|\\1[03]\\|\\{1,2}[rn]|%n(?![a-z]+%)"
    r"|[<\[{]/?(?:br|newline) ?/?[>\]}]|</?(?:p|div|li|ul|ol|line)(?: [^<>]*)?>",
    re.I,
)
_NAME = r"[^\W\d_][\w-]*"
_ICON = re.compile(
    r"<sym(?:-auto)?>([^<>]+)</sym(?:-auto)?>|\{\{ *([\w.-]+) *\}\}"
    rf"|\$?\{{ *\$?({_NAME}(?:\.[a-z]{{3,4}}|:\d+)?) *\}}"
    rf"|\[\[({_NAME})\]\]|@?\[([^\W\d]+(?:-[^\W\d]+)*)\]|<(?!v>|or>)({_NAME}) ?/?>"
    rf"|(?<![^\W\d]):({_NAME}):|%({_NAME})%|\$({_NAME})\$"
    r"|\((damage|dmg|armou?r|charge|move|range|spend)\)",
    re.I,
)
_NUMBER_ICON = re.compile(r"\{(\d+)\}")
_ESCAPE = re.compile(r"&#?\w{1,8};|\\[cq]")
_WAYS = {"right", "left", "up", "down", "v", "arrow", "east", "west", "north", "south"}


def check_size(typed: str) -> None:
    if not isinstance(typed, str):
        raise CardTextError(f"Card text is text, such as 'Charge 2', not {quote(typed)}.")
    if len(typed) > LONGEST_TEXT:
        message = f"Card text has at most {LONGEST_TEXT} characters, and this has {len(typed)}."
        raise CardTextError(message, typed, LONGEST_TEXT, len(typed))


@contextmanager
def unmarked(typed: str) -> Iterator[str]:
    """The text in plain words. An error raised inside points at the text as it was typed."""
    check_size(typed)
    plain = _Rewritten(typed)
    try:
        if struck := _STRUCK.search(typed):
            raise fault(typed, *struck.span(), "strikes words out. Delete them, or keep them.")
        plain.replace(_PICTURE, _icon)  # First, since a path may hold what looks like a break.
        plain.replace(_FORMATTING, lambda _: "")
        plain.replace(_BREAK, lambda _: "\n")
        plain.replace(_ICON, _icon)
        plain.replace(_NUMBER_ICON, _number)
        plain.replace(_ESCAPE, _unescaped)
        yield plain.text
    except CardTextError as error:
        plain.trace(error)
        raise


class _Rewritten:
    """A text that remembers which typed characters each of its own came from."""

    def __init__(self, typed: str) -> None:
        self.typed = self.text = typed
        self._sources = [(at, at + 1) for at in range(len(typed))]

    def replace(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> None:
        for match, words in reversed([(it, new(it)) for it in pattern.finditer(self.text)]):
            start, end = match.span()
            self.text = self.text[:start] + words + self.text[end:]
            source = self._sources[start][0], self._sources[end - 1][1]
            self._sources[start:end] = [source] * len(words)

    def trace(self, error: CardTextError) -> None:
        sources = self._sources[error.start : error.end] or [(0, len(self.typed))]
        start, end = sources[0][0], sources[-1][1]
        place = "at character {}.".format
        error.args = (str(error).replace(place(error.start + 1), place(start + 1)),)
        error.text, error.start, error.end = self.typed, start, end


def _unescaped(match: re.Match[str]) -> str:
    return {"\\c": ",", "\\q": '"'}.get(match[0]) or html.unescape(match[0])


def _icon(match: re.Match[str]) -> str:
    """The word that an icon stands for. One that is no word of card text is refused later."""
    file = re.split(r"[/\\]", match[match.lastindex or 0].strip())[-1]
    name = re.sub(r"(?i)\.(?:png|svg|jpe?g|gif|webp)$", "", file)
    name = re.sub(r"(?i)^icons?[-_ ]|[-_ ]icon$", "", name).replace("-", " ")
    if name.isdecimal():
        return f"{{{name}}}"
    if set(spelt(name)) <= _WAYS:
        return f"({name})"
    if match.string[match.end() :].lstrip(" ").startswith(match[0]):
        cause = "is repeated. Write how many as a number, as in '2 {damage}'."
        raise fault(match.string, *match.span(), cause)
    return f" {name} "


def _number(match: re.Match[str]) -> str:
    """Alone it may be a cost, as in "{1}: Move 2", so it stays apart unless a word counts it."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    counted = re.search(r"(?:[^\W\d]:? *|[-+])$", before)
    named = spelt(after)[:1] in {("damage",), ("armor",), ("charge",)}
    return match[1] if counted or named else match[0]
