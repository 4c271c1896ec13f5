"""Three ways to write a card: as it was typed, in the glossary's notation, and by its meaning.

Files hold the wording. Rulesets are compared by meaning, so a rewording changes no rule.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields

from cityscape.cardtext.face import Face
from cityscape.cardtext.first_words import FIRST_WORDS
from cityscape.cardtext.words import plain_words
from cityscape.effects.parts.abilities import Ability
from cityscape.effects.parts.terrain import Terrain
from cityscape.rules.terrain import USUAL_TERRAIN

Card = Face | Ability | Terrain
# Writes the card, which has this name or belongs to the City of this name.
Say = Callable[[str, Card], str]


def notation(card: Card) -> str:
    """The glossary's if that can say the card, or else its wording."""
    return card.text if isinstance(card, Face | Terrain) else card.text()


def wording(card: Card) -> str:
    """A face's or an ability's text as it was typed, which is what prints."""
    return card.text if isinstance(card, Terrain) else card.wording or notation(card)


def meaning(card: Card) -> str:
    """The same for all cards that play alike, whatever their names."""
    if isinstance(card, Terrain):
        usual = (it.text for it in USUAL_TERRAIN.values() if _parts(it) == _parts(card))
        return next(usual, None) or _parts(card)
    return notation(card) if _has_notation(card) else _parts(card)


def _has_notation(card: Face | Ability) -> bool:
    return card.has_notation if isinstance(card, Face) else card.has_notation()


def _parts(card: Card) -> str:
    kept = (it for it in fields(card) if it.compare and it.name not in ("name", "letter", "text"))
    return repr([getattr(card, it.name) for it in kept])


def as_typed(_name: str, card: Card) -> str:
    return wording(card)


def by_meaning(_name: str, card: Card) -> str:
    return meaning(card)


def said_alike(cards: Iterable[tuple[str, Card]]) -> Say:
    """The notation, with just one text for all the wordings that these cards have of a meaning."""
    texts = {meaning(card): notation(card) for _, card in cards}
    return lambda _name, card: texts.get(meaning(card)) or notation(card)


def needs_format_2(card: Card) -> bool:
    """Version 0.1 is trusted only with its own notation, whole or with some of it left out."""
    if isinstance(card, Terrain):
        return card.text != meaning(card)
    if not _has_notation(card):
        return True
    typed, printed = (
        [part for it in plain_words(text) if not it.wording for part in it.value.split("-")]
        for text in (wording(card), notation(card))
    )
    rest = iter(printed)
    abridged = all(word in rest for word in typed)
    return not abridged or not FIRST_WORDS.issuperset(it for it in printed if it.isalpha())
