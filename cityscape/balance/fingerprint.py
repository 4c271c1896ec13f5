"""What tells one plan's games from another's, so that stored games never pass for newer ones."""

import hashlib
import inspect
import json
import re
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType

from pydantic import BaseModel

from cityscape._compiled import digest
from cityscape.balance.design_rows import rows_of
from cityscape.balance.plan import Plan
from cityscape.bots.names import label
from cityscape.engine.game import Cityscape
from cityscape.games import Design, catalogue
from cityscape.play.protocol import Bot
from cityscape.rules import custom


def describe(plan: Plan) -> str:
    """All that is played, as JSON."""
    game = plan.game
    about: dict[str, object]
    if isinstance(game, Design):
        about = {"game": game.game, "settings": game.to_data(), "forbid": game.forbid}
        about["search"] = game.search
    else:
        assert isinstance(game, Cityscape)
        about = {
            "rules": game.rules.to_data(reasons=False) | {"name": "", "description": ""},
            "teams": "all" if game.every_pairing else game.teams,
            "dice": game.dice,
            "forbid": game.forbid,
        }
    about |= {"bots": [label(bot) for bot in plan.bots], "seed": plan.seed}
    return json.dumps(about, ensure_ascii=False)


def own_code(plan: Plan) -> list[str]:
    """The user's own bots, clauses and design in a plan, as text."""
    played: list[object] = [bot for bot in plan.bots if isinstance(bot, Bot)]
    if isinstance(plan.game, Cityscape):
        effects = (effect.clause for effect in plan.game.design.effects)
        own = [custom.defined(wording) for wording in custom.wordings_in(effects)]
        played += [(made.function, made.targets, made.declared) for made in own]
    elif not _is_installed(plan.game):
        played.append(type(plan.game))
    return list(_traits(played, {})) if played else []


def fingerprint(plan: Plan) -> str:
    """Changes with the plan, the engine, the shipped bots, and any of the user's own code."""
    columns = [column.name for column in rows_of(plan).columns()]
    parts = [describe(plan), digest(), *columns, *own_code(plan)]
    if isinstance(plan.game, Design):
        parts.append(catalogue.source_digest())
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def _traits(value: object, seen: dict[int, object]) -> Iterator[str]:
    """A value as text, with the code and the data of the user's own that it leads to."""
    if isinstance(value, str | bytes | int | float | None):
        yield repr(value)
        return
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield type(value).__name__
    for part in _parts(value):
        yield from _traits(part, seen)


def _parts(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, set | frozenset):
        return [*sorted(map(repr, value))]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    if hasattr(value, "tobytes") and not isinstance(value, type):
        return [value.tobytes()]
    if inspect.ismodule(value) or _is_installed(value):
        return [re.sub(r" at 0x\w+| from '.*'", "", repr(value))]
    if isinstance(value, FunctionType):
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        closed = inspect.getclosurevars(value).nonlocals
        return [value.__code__, value.__defaults__, value.__kwdefaults__, used, closed]
    if isinstance(value, type) and issubclass(value, BaseModel):
        return [value.model_json_schema()]
    if isinstance(value, type):
        own = {name: it for name, it in vars(value).items() if not name.startswith("__")}
        return [value.__bases__, own, vars(value).get("__init__")]
    return [type(value), getattr(value, "__dict__", None)]


def _names(code: CodeType) -> list[str]:
    inner = (name for it in code.co_consts if isinstance(it, CodeType) for name in _names(it))
    return [*code.co_names, *inner]


def _is_installed(value: object) -> bool:
    """Whether it comes from Python or a package, and not from the user's notebook or script."""
    owner = value if isinstance(value, type | FunctionType) else type(value)
    package = (owner.__module__ or "").partition(".")[0]
    file = getattr(inspect.getmodule(owner), "__file__", None) or ""
    shipped = package in (*sys.stdlib_module_names, "cityscape") or "-packages" in file
    return shipped and package != "__main__"
