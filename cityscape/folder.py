"""The folder that holds a user's notebooks, games, records and variants."""

import os
from pathlib import Path

from cityscape.errors import FileError

FOLDER_NAME = "cityscape-notebooks"
FOLDER_VARIABLE = "CITYSCAPE_FOLDER"


def user_path(typed: str | os.PathLike[str]) -> Path:
    """Windows' shells leave a ``~`` as it is. One that is nobody's home is part of the name."""
    return Path(os.path.expanduser(typed))


def usual_folder() -> Path:
    """The folder named in the environment, or else ``cityscape-notebooks`` here or above."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return user_path(named).absolute()
    here = Path.cwd()
    if around := [folder for folder in (here, *here.parents) if folder.name == FOLDER_NAME]:
        return around[0]
    # An update would remove whatever is kept among the package's own files.
    inside_package = here.resolve().is_relative_to(Path(__file__).resolve().parent)
    return (Path.home() if inside_package else here) / FOLDER_NAME


def make_folder(folder: Path) -> Path:
    """Create a folder, and those above it, for something that is about to be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise FileError(f"The folder {folder} cannot be made: {cause}.") from None
    return folder


def can_write_in(folder: Path) -> bool:
    """Whether files can be put in it, or in the nearest folder above it if it is yet to be made."""
    there = next(it for it in (folder, *folder.absolute().parents) if os.path.exists(it))
    return there.is_dir() and os.access(there, os.W_OK | os.X_OK)
