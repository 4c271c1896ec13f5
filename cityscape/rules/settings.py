"""Each number and switch of a ruleset, declared once. Its value comes from a ruleset's file."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from cityscape.errors import CityscapeError

if TYPE_CHECKING:
    from cityscape.rules.ruleset import Ruleset

Cost = Annotated[int, Field(ge=0, le=99)]
Pips = Annotated[int, Field(ge=1, le=6)]
Phase = Literal["generate", "survey", "council"]
Skip = Literal["generate", "survey", "council", "move", "develop", "upgrade"]
TieBreak = Literal[
    "pips",
    "dice",
    "upgrades",
    "developments",
    "armor",
    "rerolls",
    "survivors",
    "later seat",
    "earlier seat",
]

# In a seat's or a face's own value, it stands for the one that all the others have.
USUAL: Literal["usual"] = "usual"
PLACES = ("first", "second", "third")
MOST_STARTING_DICE = 20
MOST_CITIES = 8
MOST_DICE = 250
# By the number of seats, the setting that names their layout.
LAYOUT_SETTINGS = {2: "layout", 3: "three_player_layout"}

GROUPS = (
    *("Set-up", "Each seat's start", "The turn", "Develop and Upgrade"),
    *("The Generator", "Combat", "The end"),
)
SET_UP, SEATS, TURN, BUYING, GENERATOR, COMBAT, END = GROUPS
# In a reminder, it stands for each value that is not listed.
ANY = "any"
_ITEM = r"[^\s,;\[\]'\"]+"
_DICE = {"lowest": "the lowest dice first", "chosen": "dice of your choice"}


def setting(group: str, meaning: str, *, formerly: object = ..., **more: Any) -> Any:
    """Declare a field of `Settings`. ``more`` has pydantic's limits, and fields of `Setting`.

    A new setting needs ``formerly``: its value in what was stored before it existed.
    """
    limits = {key: more.pop(key) for key in ("ge", "le", "max_length") if key in more}
    extra: dict[str, Any] = {"declared": {"group": group, "meaning": meaning, **more}}
    return Field(formerly, description=meaning, json_schema_extra=extra, **limits)


def _items(value: object) -> object:
    """A list however it is typed: ``"pips, later seat"``, ``"[4][3]"``, a lone item or ``none``."""
    if not isinstance(value, str | int | list | tuple):
        return value
    text = re.sub(r"(?<=er)[\s,_-]*seat", "_seat", as_typed(value).lower())
    words = [word.replace("_", " ") for word in re.findall(_ITEM, text)]
    return [] if words == ["none"] else list(map(_number_or_word, words))


def _dice_or_usual(value: object) -> object:
    dice = _items(value)
    if dice == [USUAL]:
        return USUAL
    listed = dice if isinstance(dice, list) else []
    if not 0 < len(listed) <= MOST_STARTING_DICE or not set(listed) <= set(range(1, 7)):
        raise ValueError(
            f"write {USUAL!r}, or up to {MOST_STARTING_DICE} dice from 1 to 6, as in [4, 3, 2]"
        )
    return dice


SeatDice = Annotated[
    Literal["usual"] | Annotated[tuple[Pips, ...], Field(max_length=MOST_STARTING_DICE)],
    BeforeValidator(_dice_or_usual),
]
SeatRerolls = Literal["usual"] | Annotated[int, Field(ge=0, le=9)]
Skips = Annotated[tuple[Skip, ...], BeforeValidator(_items), Field(max_length=6)]
TieBreaks = Annotated[tuple[TieBreak, ...], BeforeValidator(_items), Field(max_length=9)]
Goal = Literal["none"] | Annotated[int, Field(ge=1, le=1000)]


class SeatStart(NamedTuple):
    """What the seat in one place of the turn order starts with, and its first turn goes without."""

    dice: tuple[int, ...]
    rerolls: int
    points: int
    skips: tuple[str, ...]


# For each part of a start: its usual value, its meaning, its reminder, and values to try.
_STARTS: dict[str, tuple[object, str, str, Sequence[object]]] = {
    "dice": (
        USUAL,
        "Each Generator of the {} seat, in place of starting_dice.",
        "Each City of the {} seat starts with the dice {{}}.",
        (USUAL, (3, 2, 1), (5, 4, 2)),
    ),
    "rerolls": (
        USUAL,
        "Rerolls for each City of the {} seat, in place of rerolls.",
        "Rerolls for each City of the {} seat: {{}}.",
        (USUAL, 0, 2),
    ),
    "points": (0, "Points that the {} seat starts with.", "The {} seat scores {{}} extra.", ()),
    "skips": (
        (),
        "Phases and actions that the {} seat's first turn goes without.",
        "The {} seat's first turn has no: {{}}.",
        ((), ("generate",), ("develop",)),
    ),
}


def _start(place: str, part: str) -> Any:
    usual, meaning, reminder, tries = _STARTS[part]
    return setting(
        SEATS,
        meaning.format(place),
        formerly=usual,
        tries=tries,
        needs={"seats": 3} if place == PLACES[2] else None,
        term="The start",
        reminder={"" if usual == () else str(usual): "", ANY: reminder.format(place)},
    )


class Settings(BaseModel):
    """Every number and switch. A cost of ``"never"`` takes its action out of the game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seats: int = setting(SET_UP, "Alliances or lone players at the table.", ge=2, le=3)
    cities_per_seat: int = setting(
        SET_UP, "Cities in each of two alliances. Three seats have one each.", ge=1, le=4
    )
    layout: str = setting(SET_UP, "The layout of regions for two seats.", needs={"seats": 2})
    three_player_layout: str = setting(
        SET_UP, "The layout of regions for three seats.", needs={"seats": 3}
    )
    starting_dice: tuple[Pips, ...] = setting(
        SET_UP, "Each first Generator.", max_length=MOST_STARTING_DICE
    )
    starting_pickups: int = setting(SET_UP, "[1]s laid beside each City.", ge=0, le=6)
    resource_dice: int = setting(SET_UP, "Resource dice in the box.", ge=0, le=MOST_DICE)
    draw_after_placing: bool = setting(
        SET_UP,
        "The turn order is drawn after the Cities are placed.",
        formerly=False,
        term="The start",
        reminder={"true": "Draw the turn order after placing."},
    )

    first_seat_dice: SeatDice = _start("first", "dice")
    first_seat_rerolls: SeatRerolls = _start("first", "rerolls")
    first_seat_points: Cost = _start("first", "points")
    first_seat_skips: Skips = _start("first", "skips")
    second_seat_dice: SeatDice = _start("second", "dice")
    second_seat_rerolls: SeatRerolls = _start("second", "rerolls")
    second_seat_points: Cost = _start("second", "points")
    second_seat_skips: Skips = _start("second", "skips")
    third_seat_dice: SeatDice = _start("third", "dice")
    third_seat_rerolls: SeatRerolls = _start("third", "rerolls")
    third_seat_points: Cost = _start("third", "points")
    third_seat_skips: Skips = _start("third", "skips")

    phases: tuple[Phase, ...] = setting(TURN, "The phases before the City Phase, in order.")
    survey_pips: Literal["rolled"] | Pips = setting(
        TURN,
        "What a surveyed die shows.",
        term="Survey",
        reminder={"rolled": "Roll it again for its value.", ANY: "It shows {}."},
    )
    one_survey: bool = setting(
        TURN,
        "An alliance Surveys once, with the City that it picks.",
        formerly=False,
        needs={"seats": 2},
        term="Survey",
        reminder={"true": "Only one City of an alliance Surveys."},
    )
    survey_on_obstacles: bool = setting(
        TURN,
        "The farthest hex of a Survey may be an obstacle.",
        formerly=False,
        reminder={"true": ", even an obstacle"},
    )
    rerolls: int = setting(
        TURN,
        "Rerolls for each City in a game.",
        ge=0,
        le=9,
        term="Council",
        reminder={"0": "", ANY: "Rerolls in a game: {}."},
    )
    shift_cost: Literal["never"] | Cost = setting(
        TURN,
        "Cost of turning the rolled City die to a touching side.",
        term="Council",
        reminder={"never": "", ANY: "Spend {} to turn the rolled die to a touching side."},
    )
    arrow_after_skip: bool = setting(TURN, "An arrow fires even if a clause was skipped.")
    optional_effects: bool = setting(TURN, "Free moves and attacks may be declined.")

    develop_cost: Cost = setting(BUYING, "Cost of Developing an empty tile.")
    takeover_cost: Literal["never"] | Cost = setting(
        BUYING,
        "Cost on an opponent's tile.",
        reminder={"never": "cannot be taken", ANY: "costs {}"},
    )
    develop_adjacent: bool = setting(
        BUYING, "A City may Develop a hex beside it too.", reminder={"true": " or one beside it"}
    )
    upgrade_cost: Literal["never"] | Cost = setting(BUYING, "Cost of an Upgrade.")
    face_supply: int = setting(BUYING, "Copies of each common face in the pile.", ge=0, le=99)
    unique_faces: bool = setting(BUYING, "Cities may buy their unique faces.")
    unique_requires: int = setting(
        BUYING, "Bought faces before a unique one.", ge=0, le=6, needs={"unique_faces": True}
    )

    dice_cap: int = setting(GENERATOR, "Most dice in a Generator.", ge=1, le=MOST_DICE)
    shortfall: Literal["lowest", "chosen"] = setting(
        GENERATOR, "Which dice cover what the first die of a Spend cannot.", reminder=_DICE
    )
    damage_order: Literal["lowest", "chosen"] = setting(
        GENERATOR,
        "Damage hits the lowest dice first, or a die that the defender chooses.",
        reminder=_DICE,
    )
    optional_upkeep: bool = setting(GENERATOR, "A City that must Spend or perish may decline.")

    range_penalty: Literal["printed", "maximum"] = setting(
        COMBAT,
        "-1 Range raises a minimum above 1, as printed, or always lowers the maximum.",
        reminder={"printed": "raises a minimum above 1, or else "},
    )
    crash_damage: Cost = setting(COMBAT, "Damage of a crash into an obstacle or a City.")
    crash_ignores_armor: bool = setting(
        COMBAT, "Crash Damage ignores Armor.", reminder={"true": ", ignoring Armor"}
    )
    city_collisions: bool = setting(
        COMBAT,
        "A City can be Pushed into another City.",
        term="Push",
        reminder={
            "true": "Into a City: both are Pushed, and both take it.",
            "false": "It cannot be Pushed into a City.",
        },
    )

    survey_ends_game: bool = setting(
        END,
        "A Survey with no die or no hex ends the game.",
        formerly=True,
        reminder={"true": ", when a Survey finds no hex, or {{empty_pile}} it finds no die"},
    )
    empty_pile: Literal["ends game", "last turn"] = setting(
        END,
        "A Survey with no die ends the game at once, or after the next turn.",
        reminder={"ends game": "when", "last turn": "one turn after"},
    )
    target_score: Goal = setting(
        END,
        "The game ends after a turn in which a seat has this score.",
        formerly="none",
        tries=("none", 10, 8, 6),
        reminder={"none": "", ANY: " It ends after a turn that leaves a score of {} or more."},
    )
    finish_round: bool = setting(
        END,
        "After a failed Survey or the target score, the round is played out.",
        formerly=False,
        reminder={"true": " Unless a City has perished, finish the round first."},
    )
    last_round: Goal = setting(
        END,
        "The game is scored after this round, and has no time-out.",
        formerly="none",
        tries=("none", 6, 5, 4),
        reminder={"none": "", ANY: " Round {} is the last."},
    )
    perished_score: Literal["half up", "half down", "full"] = setting(
        END,
        "What a perished City's Developments count for.",
        term="The end",
        reminder={
            "half up": "A perished City's count is halved, rounded up.",
            "half down": "A perished City's count is halved, rounded down.",
        },
    )
    tie_breaks: TieBreaks = setting(
        END,
        "What settles equal scores, in order.",
        formerly=(),
        tries=((), ("later seat",), ("upgrades",), ("pips",)),
        term="The end",
        reminder={"": "", ANY: "Tie-breaks, in order: {}."},
    )
    own_turn_death_loses: bool = setting(
        END,
        "Losing a City in your own turn loses.",
        term="The end",
        reminder={"true": "Whoever loses a City in their own turn loses."},
    )
    round_limit: int = setting(END, "Rounds before a time-out.", ge=1, le=1000)

    @field_validator("phases")
    @classmethod
    def _each_phase_once(cls, phases: tuple[Phase, ...]) -> tuple[Phase, ...]:
        if len(set(phases)) != len(phases):
            raise ValueError("name each phase at most once")
        return phases

    def start(self, place: int) -> SeatStart:
        """Of the seat in this place of the turn order, from 0."""
        own = (getattr(self, f"{PLACES[place]}_seat_{part}") for part in SeatStart._fields)
        dice, rerolls, points, skips = own
        dice = self.starting_dice if dice == USUAL else dice
        return SeatStart(dice, self.rerolls if rerolls == USUAL else rerolls, points, skips)

    def dice_to_set_up(self, teams: Sequence[int]) -> int:
        """The most resource dice that seats with so many Cities take, in any turn order."""
        held = [len(self.start(place).dice) for place in range(len(teams))]
        totals = [
            sum(cities * dice for cities, dice in zip(order, held, strict=True))
            for order in permutations(teams)
        ]
        if self.draw_after_placing:
            totals.append(sum(teams) * len(self.starting_dice))
        return max(totals) + sum(teams) * self.starting_pickups


@dataclass(frozen=True)
class Setting:
    """What was declared of one setting. ``schema`` has its type and limits, as JSON Schema."""

    name: str
    schema: Mapping[str, Any]
    group: str
    meaning: str
    # The settings without which it has no effect.
    needs: Mapping[str, object] | None = None
    # Values for studies to try, where those next to the present one would not do.
    tries: Sequence[object] = ()
    # Its words on the printed cards, by its value as typed. They are added to the paragraph on
    # ``term``, or else stand where a card names the setting.
    reminder: Mapping[str, str] | None = None
    term: str = ""

    def choices(self, rules: "Ruleset") -> list[Any]:
        """Every value, if it is a switch or one of some words."""
        if self.name in LAYOUT_SETTINGS.values():
            return list(rules.layouts)
        is_switch = self.schema.get("type") == "boolean"
        return [False, True] if is_switch else list(self.schema.get("enum", ()))

    def around(self, rules: "Ruleset") -> list[object]:
        """Values worth trying that the ruleset can take, among them its own."""
        now = getattr(rules.settings, self.name)
        # The schema has made lists of any tuples.
        tries = [tuple(it) if isinstance(it, list) else it for it in self.tries]
        near = [now, *tries] if tries else self.choices(rules) or _next_to(now)
        allowed = []
        for value in dict.fromkeys(near):
            with suppress(CityscapeError):
                rules.change(**{self.name: value})
                allowed.append(value)
        return allowed

    def read(self, text: str) -> object:
        """The value that a field's text stands for, yet to be checked."""
        kind, text = self.schema.get("type"), text.strip()
        if kind == "array":
            return list(map(_number_or_word, re.findall(_ITEM, text)))
        if kind == "boolean":
            return text == "true"
        return text if kind == "string" else _number_or_word(text)

    def in_print(self, settings: Settings) -> str:
        """Its reminder for the value that it has, or else that value."""
        typed = as_typed(getattr(settings, self.name))
        if self.reminder is None:
            return typed
        return self.reminder.get(typed, self.reminder.get(ANY, "")).format(typed)


SETTINGS = {
    name: Setting(name, schema, **schema.pop("declared"))
    for name, schema in Settings.model_json_schema()["properties"].items()
}

# The settings that format 1 lacks, with the values that it stands for, as a file has them.
FORMERLY = {name: it.schema["default"] for name, it in SETTINGS.items() if "default" in it.schema}


def as_typed(value: object) -> str:
    """A value as the text of a field."""
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting_text(value: object) -> str:
    """A value for a sentence, in which an empty one needs a word."""
    return as_typed(value) or "none"


def _next_to(value: object) -> list[object]:
    if isinstance(value, int):
        step = max(1, value // 5)
        return [value - step, value, value + step]
    return [value[:-1], value] if isinstance(value, tuple) else [value, 1, 2, 3]


def _number_or_word(text: str) -> object:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text.lower()
