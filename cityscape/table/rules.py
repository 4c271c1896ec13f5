"""A ruleset as the plain classes that the rules read. `translate.py` builds them."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from cityscape.effects.parts.abilities import Modifier, Trait
from cityscape.rules.cards import CityCard, Face
from cityscape.rules.cube import SIDES, rotations
from cityscape.rules.settings import Settings
from cityscape.table import generator

if TYPE_CHECKING:
    from cityscape.engine.effect import Effect

# The cost of an action that the ruleset leaves out. Nobody can pay it.
NEVER: Final = 4000


def _cost(setting: object) -> i64:
    return setting if isinstance(setting, int) else NEVER


class FaceRules:
    """A face: its first clause, which leads to the others, and every way to attach it."""

    def __init__(self, index: i64, card: Face, effect: "Effect | None", unique: bool) -> None:
        self.index = index
        self.card = card
        self.name: str = card.name
        self.times: i64 = card.times
        # Equal for faces that chain alike.
        self.shape: i64 = card.times + sum([4 << turn for turn in card.arrows.value])
        self.effect = effect
        self.unique = unique
        self.mounts: list[list[Mount]] = []
        self.attach_actions: dict[int, list[i64]] = {}  # by City, kept once they are listed


class Mount:
    """A face on one side, in one rotation. ``arrows`` has bit ``n`` set if it points at side n."""

    def __init__(self, face: FaceRules, side: i64, towards: tuple[int, ...]) -> None:
        self.face = face
        self.side = side
        self.towards = towards
        self.arrows: i64 = sum([1 << target for target in towards])


def mounts_of(face: FaceRules) -> list[list[Mount]]:
    """By side, from side 1, and then by rotation."""
    return [[Mount(face, s, to) for to in rotations(face.card.arrows, s)] for s in SIDES]


class Power:
    """An ability with clauses. ``number`` is its place on the City card."""

    def __init__(self, number: i64, effect: "Effect") -> None:
        self.number = number
        self.effect = effect


class CityRules:
    """A City card, with its modifiers worked into the ruleset's numbers."""

    def __init__(self, card: CityCard, settings: Settings, die: list[Mount]) -> None:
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
        self.unique_faces: list[FaceRules] = []
        self.forbidden: list[i64] = []  # in restricted play, faces that it cannot buy or use
        self.at_start: list[Power] = []
        self.at_end: list[Power] = []
        self.after_develop: list[Power] = []
        self.when_damaged: list[Power] = []
        self.in_city_phase: list[Power] = []

    def may_use(self, face: i64) -> bool:
        return not self.forbidden or face not in self.forbidden


class TableRules:
    """The whole ruleset. `Settings` says what each number and switch means."""

    def __init__(self, settings: Settings) -> None:
        self.starting_dice: i64 = generator.of(settings.starting_dice)
        self.starting_pickups: i64 = settings.starting_pickups
        self.resource_dice: i64 = settings.resource_dice
        self.dice_cap: i64 = settings.dice_cap
        self.rerolls: i64 = settings.rerolls
        self.phases: list[str] = list(settings.phases)
        self.survey_pips: i64 = 0 if settings.survey_pips == "rolled" else settings.survey_pips
        self.shift_cost: i64 = _cost(settings.shift_cost)
        self.arrow_after_skip: bool = settings.arrow_after_skip
        self.optional_effects: bool = settings.optional_effects
        self.develop_adjacent: bool = settings.develop_adjacent
        self.unique_faces: bool = settings.unique_faces
        self.unique_requires: i64 = settings.unique_requires
        self.payer_picks_each: bool = settings.shortfall == "chosen"
        self.defender_picks: bool = settings.damage_order == "chosen"
        self.optional_upkeep: bool = settings.optional_upkeep
        self.penalty_raises_minimum: bool = settings.range_penalty == "printed"
        self.crash_damage: i64 = settings.crash_damage
        self.crash_ignores_armor: bool = settings.crash_ignores_armor
        self.city_collisions: bool = settings.city_collisions
        self.empty_pile_ends_game: bool = settings.empty_pile == "ends game"
        self.perished_score: str = settings.perished_score
        self.own_turn_death_loses: bool = settings.own_turn_death_loses
        self.round_limit: i64 = settings.round_limit
        self.faces: list[FaceRules] = []
        self.supply: list[i64] = []
        self.effects: list[Effect] = []
        self.cities: dict[str, CityRules] = {}
