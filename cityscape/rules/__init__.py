"""The design as data: card text, faces, Cities and rulesets."""

from cityscape.cardtext.custom import clause
from cityscape.cardtext.explaining import explain
from cityscape.cardtext.parsing import parse_ability, parse_face
from cityscape.effects.parts.abilities import ability_text
from cityscape.effects.parts.terrain import Terrain
from cityscape.errors import CardTextError
from cityscape.rules.cards import CityCard, Face, Side
from cityscape.rules.difference import Change, Difference
from cityscape.rules.notation import format_die
from cityscape.rules.ruleset import Ruleset
from cityscape.rules.settings import Settings
from cityscape.rules.tiles import Layout, Region

__all__ = [
    "CardTextError",
    "Change",
    "CityCard",
    "Difference",
    "Face",
    "Layout",
    "Region",
    "Ruleset",
    "Settings",
    "Side",
    "Terrain",
    "ability_text",
    "clause",
    "explain",
    "format_die",
    "parse_ability",
    "parse_face",
]
