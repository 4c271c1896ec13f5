"""Read files as people really save them, and write them so that a failure loses nothing."""

import os
import secrets
import stat
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from cityscape.errors import FileError, UnknownNameError
from cityscape.files.checking import fold_key
from cityscape.files.decoding import decode
from cityscape.folder import user_path
from cityscape.names import fold, nearest, quote, unknown

LARGEST_FILE = 2_000_000

# What a backslash in double quotes makes of the letter after it, as in "old\base.toml".
_ESCAPED = frozenset("\a\b\t\n\v\f\r")
_OF_A_PATH = {".", "/", "\\", *_ESCAPED}
BACKSLASH_ADVICE = (
    "In double quotes a backslash starts an escape. Write a path with forward slashes, "
    'as in "C:/Games/mine.toml".'
)
# Windows refuses to replace a file while a virus scanner reads it, which takes a moment.
_PAUSES = (0.02, 0.1, 0.3)


def packaged(name: str = "") -> Path:
    """A file or folder among the package's data."""
    return Path(str(files("cityscape.data"))) / name


def find_file(
    kind: str, source: object, shipped: Mapping[str, Path], example: str, folder: Path = Path()
) -> Path:
    """The TOML file of a shipped name such as ``example``, or of a path from ``folder``."""
    if isinstance(source, str):
        for name, path in shipped.items():
            if fold_key(name) == fold_key(source):
                return path
    elif not isinstance(source, os.PathLike):
        raise UnknownNameError(f"A {kind} is given by its name, such as {example!r}, or its file.")
    typed: str = os.fspath(source)
    for spelling in (typed, typed.strip().replace("\\", "/"), f"{typed}.toml"):
        if os.path.isfile(path := folder / user_path(spelling)):
            return path
    path = folder / typed
    if fold(typed) and (
        not isinstance(source, str) or os.path.exists(path) or set(typed.strip()) & _OF_A_PATH
    ):
        return path
    raise UnknownNameError(f"{unknown(kind, typed, shipped)} Or give the path of a file.")


def read_bytes(path: str | os.PathLike[str], *, limit: int = LARGEST_FILE) -> bytes:
    """A file's contents. One of more than ``limit`` bytes is refused unread."""
    file = user_path(path)
    try:
        if _ESCAPED & set(str(path).strip()) and not os.path.exists(file):
            raise FileError(f"{str(path)!r}: there is no such file. {BACKSLASH_ADVICE}")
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
    if Path(path).is_relative_to(packaged()):
        # Ours are UTF-8, and chardet's models would add 30 MB to every process.
        return content.decode().replace("\r\n", "\n")
    return decode(content, str(path))


def check_writable(path: str | os.PathLike[str]) -> Path:
    """The file that a path leads to, unless it is plain already that it cannot be written."""
    try:
        file = Path(os.path.realpath(user_path(path)))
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


def newest_first(files: Iterable[Path]) -> dict[Path, float]:
    """The files, and when each was written."""
    times = {}
    with suppress(OSError):  # Their folder may not be there yet.
        for file in files:
            with suppress(OSError):  # Another tab may have just removed it.
                times[file] = file.lstat().st_mtime
    return dict(sorted(times.items(), key=lambda entry: entry[::-1], reverse=True))
