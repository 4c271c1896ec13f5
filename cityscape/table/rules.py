"""A ruleset as the plain classes that the rules read. `engine/translate.py` builds them."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from cityscape.table import sides
from cityscape.table.abilities import Modifier, Trait

if TYPE_CHECKING:
    from cityscape.effects.parts.tasks import ClauseTask
    from cityscape.rules.cards import CityCard, Face
    from cityscape.rules.settings import Settings

# The cost of an action that the ruleset leaves out. Nobody can pay it.
NEVER: Final = 4000


def _cost(setting: object) -> i64:
    return setting if isinstance(setting, int) else NEVER


class FaceRules:
    """A face: its first task, which leads to the others, and every way to attach it."""

    def __init__(self, index: i64, card: "Face", task: "ClauseTask | None", unique: bool) -> None:
        self.index = index
        self.card = card
        self.name: str = card.name
        self.times: i64 = card.times
        # Equal for faces that chain alike.
        self.shape: i64 = card.times + sum([4 << turn for turn in card.arrows.value])
        self.task = task
        self.unique = unique
        self.mounts: list[list[Mount]] = []  # by side, from side 1, and then by rotation
        self.attach_actions: dict[int, list[i64]] = {}  # by City, kept once they are listed


class Mount:
    """A face on one side, in one rotation."""

    def __init__(self, face: FaceRules, side: i64, towards: tuple[int, ...]) -> None:
        self.face = face
        self.side = side
        self.towards = towards
        self.arrows: sides.Sides = sides.of(towards)


class Power:
    """An ability with clauses. ``number`` is its place on the City card."""

    def __init__(self, number: i64, task: "ClauseTask") -> None:
        self.number = number
        self.task = task


class CityRules:
    """A City card, with its modifiers worked into the ruleset's numbers."""

    def __init__(self, card: "CityCard", settings: "Settings", die: list[Mount]) -> None:
        def added(trait: Trait) -> i64:
            return sum([modifier.amount for modifier in modifiers if modifier.trait is trait])

        def replaced(trait: Trait, usual: i64) -> i64:
            amounts = [modifier.amount for modifier in modifiers if modifier.trait is trait]
            return amounts[-1] if amounts and usual != NEVER else usual

        modifiers = [ability for ability in card.abilities if isinstance(ability, Modifier)]
        traits = {modifier.trait for modifier in modifiers}
        self.card = card
        self.name: str = card.name
        self.die = die
        # Each modifier's place on the card, what it changes, and from what distance.
        self.traits: list[tuple[i64, Trait, i64]] = [
            (number, ability.trait, ability.distance)
            for number, ability in enumerate(card.abilities)
            if isinstance(ability, Modifier)
        ]
        self.develop_cost: i64 = replaced(Trait.DEVELOP_COST, settings.develop_cost)
        self.takeover_cost: i64 = replaced(Trait.TAKEOVER_COST, _cost(settings.takeover_cost))
        self.upgrade_cost: i64 = replaced(Trait.UPGRADE_COST, _cost(settings.upgrade_cost))
        self.dice_cap: i64 = max(1, settings.dice_cap + added(Trait.DICE_CAP))
        self.rerolls: i64 = max(0, settings.rerolls + added(Trait.REROLLS))
        self.range_bonus: i64 = added(Trait.RANGE)
        self.attack_range_bonus: i64 = self.range_bonus + added(Trait.ATTACK_RANGE)
        self.incoming_range: i64 = added(Trait.INCOMING_RANGE)
        self.damage_bonuses: list[tuple[i64, i64]] = [
            (m.distance, m.amount) for m in modifiers if m.trait is Trait.DAMAGE
        ]
        self.move: i64 = replaced(Trait.MOVE, 1)
        self.track_move: i64 = replaced(Trait.TRACK_MOVE, 0)
        self.ignores_lakes = bool(traits & {Trait.IGNORES_LAKES, Trait.IGNORES_TERRAIN})
        self.ignores_mountains = bool(traits & {Trait.IGNORES_MOUNTAINS, Trait.IGNORES_TERRAIN})
        self.rams = Trait.RAMS in traits
        self.rams_on_track = Trait.RAMS_ON_TRACK in traits
        self.must_develop = Trait.MUST_DEVELOP in traits
        self.ability_texts: list[str] = []
        self.unique_faces: list[FaceRules] = []
        self.forbidden: list[i64] = []  # in restricted play, faces that it cannot buy or use
        self.at_start: list[Power] = []
        self.at_end: list[Power] = []
        self.after_develop: list[Power] = []
        self.when_damaged: list[Power] = []
        self.in_city_phase: list[Power] = []

    def may_use(self, face: i64) -> bool:
        return not self.forbidden or face not in self.forbidden

    def damage_bonus(self, distance: i64) -> i64:
        bonus: i64 = 0
        for nearest, amount in self.damage_bonuses:
            if distance >= nearest:
                bonus += amount
        return bonus


class TableRules:
    """The whole ruleset. A rule reads its number or its switch from ``settings``."""

    def __init__(self, settings: "Settings") -> None:
        self.settings = settings
        # Copies of the few that are read at nearly every step, which are quicker.
        self.phases: list[str] = list(settings.phases)
        self.resource_dice: i64 = settings.resource_dice
        self.survey_pips: i64 = 0 if settings.survey_pips == "rolled" else settings.survey_pips
        self.shift_cost: i64 = _cost(settings.shift_cost)
        self.arrow_after_skip: bool = settings.arrow_after_skip
        self.develop_adjacent: bool = settings.develop_adjacent
        self.payer_picks_each: bool = settings.shortfall == "chosen"
        self.defender_picks: bool = settings.damage_order == "chosen"
        self.penalty_raises_minimum: bool = settings.range_penalty == "printed"
        self.faces: list[FaceRules] = []
        self.supply: list[i64] = []
        self.tasks: list[ClauseTask] = []
        self.cities: dict[str, CityRules] = {}
