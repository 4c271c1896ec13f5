"""The names of what is assumed about the table, as people shorten them."""

import re
from collections.abc import Collection, Iterable, Mapping

from cityscape.errors import NotationError, UnknownNameError
from cityscape.names import either, fold, quote


def matched(
    given: Iterable[tuple[str, int]], own: Collection[str], others: Collection[str]
) -> tuple[tuple[str, int], ...]:
    """A name may be any words that only one of the ``own`` names has, or else one of the others."""
    found: dict[str, int] = {}
    for typed, value in given:
        name = _meant(typed, own, others)
        if name in found:
            raise NotationError(f"The assumption {name!r} is given twice. Keep one.")
        found[name] = value
    return tuple(sorted(found.items()))


def _meant(typed: str, own: Collection[str], others: Collection[str]) -> str:
    words = _words(typed)
    found = [name for name in (*own, *others) if fold(name) == fold(typed)][:1]
    for names in (own, others) if words else ():
        found = found or [name for name in names if words <= _words(name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise UnknownNameError(
            f"The assumption {quote(typed)} could be {either(map(repr, found))}."
        )
    choices = f"Choose {either(map(repr, own))}" if own else "These faces depend on none"
    raise UnknownNameError(f"Unknown assumption {quote(typed)} about the table. {choices}.")


def _words(name: str) -> set[str]:
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", name.casefold()))
    return {fold(it).replace("armour", "armor").removesuffix("s") for it in words} - {"the", "of"}


def in_words(table: Mapping[str, int]) -> list[str]:
    return [f"{name} = {value}" for name, value in table.items()]
