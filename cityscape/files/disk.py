"""Read files as people really save them, and write them so that a failure loses nothing."""

import os
import re
import secrets
import stat
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from cityscape.errors import CityscapeError, FileError
from cityscape.files.checking import Keys, Model, check, fold_key
from cityscape.files.decoding import decode
from cityscape.names import nearest, quote

LARGEST_FILE = 2_000_000

# What a backslash in double quotes makes of the letter after it, as in "old\base.toml".
ESCAPED = frozenset("\a\b\t\n\v\f\r")
_BACKSLASH_ADVICE = (
    "In double quotes a backslash starts an escape. Write a path with forward slashes, "
    'as in "C:/Games/mine.toml".'
)
# Windows refuses to replace a file while a virus scanner reads it, which takes a moment.
_PAUSES = (0.02, 0.1, 0.3)

_KEY = re.compile(r"""\"([^"]*)"|'([^']*)'|([^\s.=\[\]{},"'#]+)""")


@dataclass(frozen=True)
class Document:
    """A TOML file that has been read. Errors about its values name the file and the line."""

    source: str
    text: str
    data: dict[str, Any]

    def check(self, model: type[Model]) -> Model:
        """The file's data as a ``model``."""
        with self.blamed():
            return check(model, self.data)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an error inside into a ``FileError``, at the line of the keys that it carries."""
        try:
            yield
        except CityscapeError as error:
            line = self.line(getattr(error, "keys", ()))
            place = f"{self.source}, line {line}" if line else self.source
            raise FileError(f"{place}: {error}") from None

    def line(self, keys: Keys) -> int | None:
        """The line of the value that ``keys`` lead to, or of the nearest table that holds it."""
        wanted = [fold_key(key) for key in keys if isinstance(key, str)]
        table: list[str] = []
        best, depth = None, 0
        for number, line in enumerate(self.text.split("\n"), start=1):
            if header := re.fullmatch(r"\s*\[\[?([^,=]+?)\]\]?\s*(#.*)?", line[:500]):
                here = table = _split_key(header[1])
            elif "=" in line and not line.lstrip().startswith("#"):
                here = table + _split_key(line.partition("=")[0])
            else:
                continue
            shared = min(len(here), len(wanted))
            if shared > depth and here[:shared] == wanted[:shared]:
                best, depth = number, shared
        return self._item_line(best, keys) if best else None

    def _item_line(self, start: int, keys: Keys) -> int:
        """In a list that runs over several lines, the line of the text that ``keys`` lead to."""
        value: Any = self.data
        for key in keys:
            if isinstance(value, dict):
                value = next((v for k, v in value.items() if fold_key(k) == fold_key(key)), None)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                value = value[key]
        if isinstance(keys[-1], int) and isinstance(value, str):
            for number, line in enumerate(self.text.split("\n")[start - 1 :], start=start):
                if f'"{value}"' in line or f"'{value}'" in line:
                    return number
        return start


def _split_key(text: str) -> list[str]:
    return [fold_key("".join(groups)) for groups in _KEY.findall(text)]


def read_bytes(path: str | os.PathLike[str], *, limit: int = LARGEST_FILE) -> bytes:
    """A file's contents. One of more than ``limit`` bytes is refused unread."""
    file = Path(os.path.expanduser(path))
    try:
        if ESCAPED & set(str(path).strip()) and not os.path.exists(file):
            raise FileError(f"{str(path)!r}: there is no such file. {_BACKSLASH_ADVICE}")
        if file.is_dir():
            raise FileError(f"{path} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            content = stream.read(limit + 1)
    except FileNotFoundError:
        near = None
        with suppress(OSError):
            near = nearest(file.name, os.listdir(file.parent)[:1000])
        advice = f" Did you mean {near!r}?" if near and near != file.name else ""
        raise FileError(f"{path}: there is no such file.{advice}") from None
    except (OSError, ValueError) as error:
        if isinstance(error, FileError):
            raise
        raise FileError(f"{quote(path)} cannot be read: {_cause(error)}.") from None
    if len(content) > limit:
        raise FileError(f"{path} is too large. The limit is {limit:,} bytes.")
    return content


def read_text(path: str | os.PathLike[str], *, limit: int = LARGEST_FILE) -> str:
    """A text file's contents, however it was saved."""
    content = read_bytes(path, limit=limit)
    if Path(path).is_relative_to(str(files("cityscape.data"))):
        # Ours are UTF-8, and chardet's models would add 30 MB to every process.
        return content.decode().replace("\r\n", "\n")
    return decode(content, str(path))


def read_toml(path: str | os.PathLike[str], *, newest: int, limit: int = LARGEST_FILE) -> Document:
    """A TOML file whose ``format`` is at most ``newest``. With none it is of format 1."""
    return parse_toml(read_text(path, limit=limit), str(path), newest=newest)


def parse_toml(text: str, source: str, *, newest: int) -> Document:
    """As ``read_toml``, for text that was pasted or uploaded. ``source`` names it in errors."""
    # Text pasted from a web page may have no-break spaces, and a code fence around it.
    text = re.sub(r"(?m)^[ \t\xa0]+|\xa0(?==)|(?<==)\xa0", lambda gap: " " * len(gap[0]), text)
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.S):
        text = fenced[1] + fenced[2]
    try:
        document = Document(source, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, source, str(error)) from None
    except (RecursionError, ValueError):
        raise FileError(f"{source} holds a value too long or too deeply nested to read.") from None
    if not document.data:
        raise FileError(f"{source} is empty but for comments.")
    with document.blamed():
        check_format(document.data, newest)
    return document


def check_format(data: dict[str, Any], newest: int) -> None:
    """Refuse data from a later version before its unknown keys can confuse the matter."""
    for key, number in data.items():
        if fold_key(key) != "format":
            continue
        error = None
        if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(number)):
            error = FileError(f"format must be a whole number such as 1, not {quote(number)}.")
        elif float(number) > newest:
            error = FileError(
                f"This is format {number}, from a newer version of Cityscape. This version "
                f"reads up to format {newest}: update it."
            )
        if error is not None:
            error.__dict__["keys"] = (key,)
            raise error


def _not_toml(text: str, source: str, message: str) -> FileError:
    lines = text.rstrip().split("\n")
    cause, _, place = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’]", re.sub(r'"[^"]*"', "", line)):
        advice = 'Use straight quotes (") around text.'
    elif "\\" in line and re.search("hex value|scaped|escape", cause):
        advice = f"{_BACKSLASH_ADVICE} Or put the text in single quotes."
    elif "overwrite" in cause or "twice" in cause:
        advice = "This key or table is given twice. Keep one."
    elif re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)", line[:500]):
        advice = "Write true or false, in small letters."
    elif "Invalid value" in cause and re.search(r"=[\s\[]*[^\s\[\"']", line[:500]):
        advice = "Put text in quotes."
    elif not found:
        advice = "The file ends too soon: it is cut short, or a quote or bracket is not closed."
    elif "Expected '='" in cause or "Expected ']'" in cause:
        advice = 'Write key = value or [table], with quotes around a name such as "Open Fire".'
    else:
        advice = f"{cause}. Check its quotes, commas and brackets."
    return FileError(f"{source}, line {number}: cannot read {quote(line)}. {advice}")


def check_writable(path: str | os.PathLike[str]) -> Path:
    """The file that a path leads to, unless it is plain already that it cannot be written."""
    try:
        file = Path(os.path.realpath(os.path.expanduser(path)))
        if file.exists() and not file.is_file():
            raise OSError("it is a folder" if file.is_dir() else "it is not an ordinary file")
        if file.exists() and not os.access(file, os.W_OK):
            raise OSError("it is read-only")
        if not file.parent.is_dir():
            raise OSError(f"there is no folder {Path(path).parent}")
        if not os.access(file.parent, os.W_OK):
            raise OSError("its folder is read-only")
    except (OSError, ValueError) as error:
        raise FileError(f"{path} cannot be written: {_cause(error)}.") from None
    return file


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file whole or not at all. Text is written as UTF-8."""
    file = check_writable(path)
    try:
        draft = file.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            if file.exists():
                draft.chmod(stat.S_IMODE(file.stat().st_mode))
            _replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(f"{path} cannot be written: {_cause(error)}.") from None


def _replace(draft: Path, file: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(file)
            return
        time.sleep(pause)
    try:
        draft.replace(file)
    except PermissionError as error:
        raise OSError(f"{_cause(error)}. If another program has it open, close it there") from None


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
