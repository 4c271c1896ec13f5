"""From a checked ruleset to the plain classes that the rules read."""

from functools import lru_cache

from cityscape.cardtext.printing import ability_text
from cityscape.effects.custom_code import stamps
from cityscape.effects.parts.tasks import link
from cityscape.errors import CityscapeError
from cityscape.names import look_up
from cityscape.rules import Ruleset
from cityscape.rules.cards import CityCard, Side
from cityscape.rules.cube import SIDES, rotations
from cityscape.table.abilities import Trigger, When
from cityscape.table.rules import CityRules, FaceRules, Mount, Power, TableRules


def mount_die(rules: TableRules, sides: tuple[Side, ...]) -> list[Mount]:
    """A die of these rules' faces, as the engine holds it."""
    faces = {face.name: face for face in rules.faces}
    die = []
    for number, side in enumerate(sides):
        face = look_up("face", side.face.name, faces)
        if face.card != side.face:
            raise CityscapeError(
                f"Side {number + 1}: this ruleset's {face.name} is a different face. "
                "Build the die from the ruleset that the game uses."
            )
        die.append(next(mount for mount in face.mounts[number] if mount.towards == side.towards))
    return die


def _city(rules: TableRules, card: CityCard) -> CityRules:
    city = CityRules(card, rules.settings, mount_die(rules, card.die))
    city.unique_faces = [face for face in rules.faces if face.card in card.unique_faces]
    city.ability_texts = [ability_text(ability) for ability in card.abilities]
    powers = {
        When.START_OF_TURN: city.at_start,
        When.END_OF_TURN: city.at_end,
        When.AFTER_DEVELOP: city.after_develop,
        When.DAMAGED: city.when_damaged,
        When.CITY_PHASE: city.in_city_phase,
    }
    for number, ability in enumerate(card.abilities):
        if isinstance(ability, Trigger) and (task := link(rules, ability.clauses, False)):
            if ability.when is When.CITY_PHASE:
                task.optional = False  # Its owner has just asked for it.
            powers[ability.when].append(Power(number, task))
    return city


def table_rules(ruleset: Ruleset) -> TableRules:
    return _table_rules(ruleset, stamps())


@lru_cache(maxsize=64)
def _table_rules(ruleset: Ruleset, _definitions: tuple[str, ...]) -> TableRules:
    rules = TableRules(ruleset.settings)
    uniques = {face for card in ruleset.cities.values() for face in card.unique_faces}
    for index, card in enumerate(ruleset.faces.values()):
        common = card in ruleset.common_faces
        task = link(rules, card.clauses, True)
        face = FaceRules(index, card, task, card in uniques and not common)
        face.mounts = [[Mount(face, s, to) for to in rotations(card.arrows, s)] for s in SIDES]
        rules.faces.append(face)
        rules.supply.append(ruleset.settings.face_supply if common else 0)
    rules.cities = {name: _city(rules, card) for name, card in ruleset.cities.items()}
    return rules
