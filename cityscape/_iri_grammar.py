"""Spares whatever reads a notebook the three seconds that jsonschema spends on one import.

jsonschema imports ``rfc3987_syntax``, which builds some thirty parsers for a format of string that
no notebook has. Here it is imported when it is first used instead, so it still works.
"""

import sys
from importlib import import_module, util
from typing import Any

_NAME = "rfc3987_syntax"


def defer() -> None:
    if _NAME in sys.modules or (spec := util.find_spec(_NAME)) is None:
        return
    stand_in = sys.modules[_NAME] = util.module_from_spec(spec)

    def real(name: str) -> Any:
        if name.startswith("_"):  # Tools that look through every module ask for such names.
            raise AttributeError(name)
        if sys.modules.get(_NAME) is stand_in:
            del sys.modules[_NAME]
        return getattr(import_module(_NAME), name)

    def is_valid_syntax(term: str, value: str) -> Any:
        return real("is_valid_syntax")(term, value)

    vars(stand_in).update(__getattr__=real, is_valid_syntax=is_valid_syntax)
