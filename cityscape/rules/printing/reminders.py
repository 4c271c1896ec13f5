"""Reminder cards. Their figures and switches all come from the ruleset."""

from collections.abc import Iterable, Sequence

from cityscape.effects.parts.quantities import parts_of
from cityscape.names import either
from cityscape.rules.cards import Face
from cityscape.rules.printing.cities import card_heading
from cityscape.rules.printing.inks import CUT
from cityscape.rules.printing.lettering import Paragraph, fit
from cityscape.rules.printing.marks import Mark, Rect
from cityscape.rules.printing.sizes import CARD_HEIGHT, CARD_WIDTH
from cityscape.rules.settings import SETTINGS, Settings
from cityscape.rules.wording import wording
from cityscape.table.terrain import Ground

FACES_A_CARD = 12
KINDS_A_CARD = 10
TERMS_A_CARD = 12
_BODY = Rect(4, 16, CARD_WIDTH - 8, CARD_HEIGHT - 20)

# A name in braces is a setting's reminder, which may name another.
_TURN = {
    "Generate": "Raise each die in your Generator by 1.",
    "Survey": "Roll a die from the pile. Put it on the closest uncovered hex with that number, "
    "or else the farthest uncovered hex{survey_on_obstacles}.",
    "Council": "Roll your City die and resolve the face. Follow its arrows; a side resolves once.",
    "City Phase": "Take each action below at most once, in any order.",
    "Move": "Go 1 hex, to a hex with no {obstacles}.",
    "Develop": "Claim your hex{develop_adjacent}. An opponent's tile {takeover_cost}.",
    "Upgrade": "Replace a face with one from the pile.",
    "End Turn": "Take the die on your hex. End-of-turn abilities follow.",
}
_TERMS = {
    "Generator": "It holds at most {dice_cap} dice, none above 6. A die taken at the cap "
    "adds its number to the lowest. A die at 0 returns to the pile.",
    "Charge X": "Raise X different dice by 1.",
    "Spend X": "Lower one die by X. Any shortfall comes from {shortfall}.",
    "Damage": "It comes off your Armor, then {damage_order}. With more Damage than "
    "that, your City perishes.",
    "Armor": "It stacks, and lasts until the start of your next turn.",
    "Range": "Count hexes. +1 raises the maximum. -1 {range_penalty}lowers the maximum.",
    "Push": "The City goes one hex farther from you. Into an obstacle: it takes {crash_damage} "
    "Damage{crash_ignores_armor}.",
    "The end": "The game ends when a City perishes{survey_ends_game}.{target_score}"
    "{finish_round}{last_round} Most Developments wins.",
}


def _paragraphs(settings: Settings, obstacles: Sequence[str] = ()) -> dict[str, str]:
    """By term. A setting may bring a term of its own, which is left out while it has no words."""
    words = {name: it.in_print(settings) for name, it in SETTINGS.items()}
    texts = _TURN | _TERMS
    words["obstacles"] = either(["City", *obstacles])
    paragraphs = {term: text.format_map(words).format_map(words) for term, text in texts.items()}
    for name, it in SETTINGS.items():
        if it.term and words[name]:
            paragraphs[it.term] = f"{paragraphs.get(it.term, '')} {words[name]}".strip()
    return paragraphs


def _card(title: str, entries: Iterable[tuple[str, str]]) -> list[Mark]:
    text = []
    for heading, words in entries:
        text += [Paragraph(heading, True, 1.08, 0.5), Paragraph(words)]
    return [*card_heading(title, CUT), *fit(text, _BODY, 3.3)]


def turn_card(s: Settings, obstacles: Sequence[str] = ()) -> list[Mark]:
    steps = (*map(str.title, s.phases), "City Phase", "End Turn")
    headings = [(f"{n}. {step}", step) for n, step in enumerate(steps, 1)]
    headings[-1:-1] = [("• Move: free", "Move"), (f"• Develop: Spend {s.develop_cost}", "Develop")]
    if s.upgrade_cost != "never":
        headings.insert(-1, (f"• Upgrade: Spend {s.upgrade_cost}", "Upgrade"))
    paragraphs = _paragraphs(s, obstacles)
    return _card("Your turn", ((heading, paragraphs[term]) for heading, term in headings))


def terms_card(s: Settings) -> list[Mark]:
    return _card("Terms", (it for it in _paragraphs(s).items() if it[0] not in _TURN))


def new_terms(cards: Iterable[object]) -> list[tuple[str, str]]:
    """Any part of a card may have ``terms()``, which explains what the rulebook does not."""
    found: dict[str, str] = {}
    for part in parts_of(tuple(cards)):
        found |= getattr(part, "terms", dict)()
    return sorted(found.items(), key=lambda term: term[0].casefold())


def new_terms_card(terms: Sequence[tuple[str, str]]) -> list[Mark]:
    return _card("New terms", terms)


def terrain_card(grounds: Sequence[Ground]) -> list[Mark]:
    entries = [(it.name, it.text) for it in grounds]
    if any(it.enter_cost or it.leave_cost for it in grounds):
        entries.append(("Costs", "Only a City that moves itself pays to enter or leave."))
    if any(it.joins for it in grounds):
        entries.append(
            ("Joined hexes", "They are adjacent for moves, but not for Range or a Push.")
        )
    if any(it.blocks_attacks for it in grounds):
        entries.append(("Blocking", "Of two equally straight ways, either will do for an attack."))
    return _card("Terrain", entries)


def glossary_card(faces: Sequence[Face], number: int, of: int) -> list[Mark]:
    title = "Common faces" + f", {number} of {of}" * (of > 1)
    return _card(title, ((face.name, wording(face)) for face in faces))
