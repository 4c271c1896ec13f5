"""What the effects on the City die share in their card text."""

from typing import Final

from cityscape.effects.parts.phrases import Rules, Term
from cityscape.table.abilities import When

ONE_SIDE: Final[Rules] = {
    "one_side": {
        "(any|either 1? | 1)? of? <sides> (of your choice)?": lambda sides: sides,
    }
}


def trigger_of(said: Term) -> When | None:
    """What sets it off, unless it is a face's own effect."""
    found = [it.values[0].what.when for it in said.before[:1] if it.kind in {"trigger", "when"}]
    return found[0] if found else None


def check_in_a_chain(said: Term) -> None:
    when = trigger_of(said)
    in_time = when in {When.CITY_PHASE, When.RESOLVES, When.FOLLOWS_ARROW}
    if when is not None and (not in_time or said.before[0].kind == "when"):
        raise said.refuse(
            "needs a chain. It belongs on a face, or in an ability for the City Phase or for "
            "'When you resolve a side'."
        )
