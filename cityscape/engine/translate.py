"""From a checked ruleset to the engine's plain classes."""

from functools import lru_cache

from cityscape.cardtext import custom
from cityscape.effects import clauses
from cityscape.effects.clauses import Amount, Clause, Variable
from cityscape.effects.parts.abilities import Trigger, When
from cityscape.engine import effect as amounts
from cityscape.engine.charging import Charging, Convert, Dig
from cityscape.engine.combat import Attack, Shield
from cityscape.engine.council import Fork, Refresh
from cityscape.engine.custom import CustomEffect
from cityscape.engine.developing import Build
from cityscape.engine.effect import Effect
from cityscape.engine.pushing import Shove, Wreck
from cityscape.engine.spending import Cost, Upkeep
from cityscape.engine.travel import Blaze, Drive, Flight, Lay
from cityscape.errors import CityscapeError
from cityscape.names import look_up
from cityscape.rules import Ruleset
from cityscape.rules.cards import CityCard, Side
from cityscape.table.rules import CityRules, FaceRules, Mount, Power, TableRules, mounts_of

_VARIABLES = {
    Variable.X: amounts.X,
    Variable.HALF_X: amounts.HALF_X,
    Variable.ALL_DICE: amounts.ALL_DICE,
    Variable.HALF_DICE: amounts.HALF_DICE,
}
_MOVES_AND_ATTACKS = (Drive, Flight, Attack, Shove, Wreck)


def _number(amount: Amount) -> int:
    return amount if isinstance(amount, int) else _VARIABLES[amount]


def _effect(in_play: TableRules, clause: Clause, on_face: bool) -> Effect:
    match clause:
        case clauses.Spend():
            return (Upkeep if clause.or_perish else Cost)(clause, _number(clause.amount))
        case clauses.Damage():
            return Attack(clause, _number(clause.amount))
        case clauses.Armor():
            return Shield(clause, _number(clause.amount))
        case clauses.Charge():
            return Charging(clause, _number(clause.amount))
        case clauses.Move():
            return Drive(clause) if clause.track_cost is None else Blaze(clause, clause.track_cost)
        case clauses.FlyOver():
            return Flight(clause, _number(clause.damage))
        case clauses.Push():
            return Shove(clause)
        case clauses.Demolish():
            return Wreck(clause)
        case clauses.Develop():
            return Build(clause)
        case clauses.Collect():
            return Dig(clause)
        case clauses.GainDie():
            return Convert(clause)
        case clauses.LayTrack():
            return Lay(clause)
        case clauses.RollAgain():
            return Refresh(clause)
        case clauses.Custom():
            return CustomEffect(clause, _number(clause.amount or 0))
        case clauses.Either():
            runs = [_run(in_play, run, on_face) for run in clause.options]
            return Fork(clause, [run for run in runs if run is not None])
    raise CityscapeError(f"The engine has no rule for the clause {type(clause).__name__}.")


def _run(in_play: TableRules, run: tuple[Clause, ...], on_face: bool) -> Effect | None:
    """The first effect of a run of clauses, each linked to the next."""
    then = None
    for clause in reversed(run):
        effect = _effect(in_play, clause, on_face)
        effect.then = then
        effect.on_face = on_face
        effect.number = len(in_play.effects)
        if in_play.optional_effects and isinstance(effect, _MOVES_AND_ATTACKS):
            effect.optional = True
        in_play.effects.append(effect)
        then = effect
    return then


def mount_die(in_play: TableRules, sides: tuple[Side, ...]) -> list[Mount]:
    """A die of these rules' faces, as the engine holds it."""
    faces = {face.name: face for face in in_play.faces}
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


def _city(in_play: TableRules, ruleset: Ruleset, card: CityCard) -> CityRules:
    city = CityRules(card, ruleset.settings, mount_die(in_play, card.die))
    city.unique_faces = [face for face in in_play.faces if face.card in card.unique_faces]
    powers = {
        When.START_OF_TURN: city.at_start,
        When.END_OF_TURN: city.at_end,
        When.AFTER_DEVELOP: city.after_develop,
        When.DAMAGED: city.when_damaged,
        When.CITY_PHASE: city.in_city_phase,
    }
    for number, ability in enumerate(card.abilities):
        if isinstance(ability, Trigger) and (effect := _run(in_play, ability.clauses, False)):
            if ability.when is When.CITY_PHASE:
                effect.optional = False  # Its owner has just asked for it.
            powers[ability.when].append(Power(number, effect))
    return city


def table_rules(ruleset: Ruleset) -> TableRules:
    return _table_rules(ruleset, custom.stamps())


@lru_cache(maxsize=64)
def _table_rules(ruleset: Ruleset, _definitions: tuple[str, ...]) -> TableRules:
    in_play = TableRules(ruleset.settings)
    uniques = {face for card in ruleset.cities.values() for face in card.unique_faces}
    for index, card in enumerate(ruleset.faces.values()):
        common = card in ruleset.common_faces
        effect = _run(in_play, card.clauses, True)
        face = FaceRules(index, card, effect, card in uniques and not common)
        face.mounts = mounts_of(face)
        in_play.faces.append(face)
        in_play.supply.append(ruleset.settings.face_supply if common else 0)
    in_play.cities = {name: _city(in_play, ruleset, card) for name, card in ruleset.cities.items()}
    return in_play
