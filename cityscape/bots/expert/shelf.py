"""Nets in files: those that ship for each shipped ruleset, and those that were learnt here."""

from __future__ import annotations

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from cityscape.bots.expert.twin import MOST_WEIGHT, NARROW, WIDE
from cityscape.bots.expert.weights import Array, Weights
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError, FileError
from cityscape.files.checking import check_format
from cityscape.files.disk import write_atomically
from cityscape.folder import user_path
from cityscape.names import quote

FORMAT = 1

Nets = tuple[Weights, ...]

_LAYERS = ("first", "second", "third", "tastes")
_LARGEST = 64 << 20


def save(path: Path, nets: Sequence[Weights], facts: Iterable[int] = ()) -> None:
    """Nets of one ruleset differ little, so each is stored as its change from the one before."""
    arrays: dict[str, Array] = {
        name: np.diff([getattr(it, name) for it in nets], axis=0, prepend=0).astype("<i4")
        for name in _LAYERS
    }
    # Bytes of like weight lie together, which compresses far better.
    planes: dict[str, Any] = {
        name: np.moveaxis((it << 1 ^ it >> 31)[..., None].view(np.uint8), -1, 0).copy()
        for name, it in arrays.items()
    }
    about = {"format": FORMAT, "inputs": nets[0].inputs, "facts": sorted(facts)}
    content = io.BytesIO()
    planes["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez_compressed(content, **planes)
    write_atomically(path, content.getvalue())


def load(path: Path) -> Nets:
    try:
        with np.load(path) as file:
            if sum(it.file_size for it in file.zip.infolist()) > _LARGEST:
                raise ValueError("it is too large")
            about = json.loads(file["about"].tobytes())
            check_format(about, FORMAT)
            inputs = tuple(map(str, about["inputs"]))
            layers = [_joined(file[name]) for name in _LAYERS]
        shapes = [(len(inputs) + 1, WIDE), (2 * WIDE + 1, NARROW), (NARROW, 2), (len(inputs),)]
        if not inputs or not len(layers[0]) or [it.shape[1:] for it in layers] != shapes:
            raise ValueError("its layers do not fit")
        weights = (layers[0][:, :-1], layers[1][:, :-1], layers[2])
        if any(np.abs(it.astype(np.int64)).max() > MOST_WEIGHT for it in weights):
            raise ValueError("its sums could overflow")
        return tuple(Weights(inputs, *net) for net in zip(*layers, strict=True))
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        if isinstance(error, CityscapeError):
            raise FileError(f"{path}: {error}") from None
        raise FileError(f"{path} is damaged, or holds no weights of the expert.") from None


def _joined(planes: Array) -> Array:
    folded = np.ascontiguousarray(np.moveaxis(planes, 0, -1)).view("<i4")[..., 0]
    return np.cumsum(folded >> 1 ^ -(folded & 1), axis=0, dtype=np.int32)


def nets_from(given: object) -> Nets:
    if isinstance(given, str | os.PathLike):
        return load(user_path(given))
    if isinstance(given, list | tuple) and all(isinstance(it, Weights) for it in given):
        return tuple(given)
    raise CityscapeError(f"Give a run's weights or their file, not {quote(given)}.")


def facts_of(game: Cityscape) -> frozenset[int]:
    """A number for each setting, card and tile, for the seats, and for each ban or strange face."""
    rules, facts = game.rules, [f"seats {game.team_sizes}"]
    for section, content in rules._as_played().items():
        parts = content.items() if isinstance(content, dict) else [content]
        facts += [json.dumps([section, it], sort_keys=True) for it in parts]
    facts += [f"{seat} without {it}" for seat, bans in enumerate(game.forbid) for it in bans]
    faces = {side.face for die in game.dice.values() for side in rules.parse_die(die)}
    facts += [f"a die with {it.name}" for it in faces - set(rules.common_faces)]
    return frozenset(zlib.crc32(it.encode()) for it in facts) | _race(game)


def _race(game: Cityscape) -> set[int]:
    """A fact that races to any score share, if they have the same seats."""
    said = f"a race of {game.team_sizes}"
    return {zlib.crc32(said.encode())} if game.table_rules.target_score else set()


def shipped_folder() -> Path:
    return Path(str(files("cityscape.data"))) / "expert"


@cache
def _shipped() -> dict[str, frozenset[int]]:
    found = {}
    for path in sorted(shipped_folder().glob("*.npz"), key=lambda it: (it.stem != "rulebook", it)):
        with np.load(path) as file:
            found[path.stem] = frozenset(json.loads(file["about"].tobytes())["facts"])
    return found


def nearest(game: Cityscape) -> tuple[str, bool]:
    """The shipped ruleset that is most like a game, and whether it is that very game.

    A duel's race takes far longer to learn than any card or setting, so it counts before them all.
    """
    facts, race, shipped = facts_of(game), _race(game), _shipped()
    name = min(shipped, key=lambda it: (not race <= shipped[it], len(facts ^ shipped[it])))
    return name, facts == shipped[name]


@lru_cache(maxsize=16)
def shipped(name: str) -> Nets:
    return load(shipped_folder() / f"{name}.npz")
