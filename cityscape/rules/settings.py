"""A ruleset's numbers and switches. Their values come from ruleset files, never from here."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

Cost = Annotated[int, Field(ge=0, le=99)]
Pips = Annotated[int, Field(ge=1, le=6)]
Phase = Literal["generate", "survey", "council"]

MOST_CITIES = 8
MOST_DICE = 250


class Settings(BaseModel):
    """Every number and switch. A cost of ``"never"`` takes its action out of the game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seats: int = Field(ge=2, le=3, description="Alliances or lone players at the table.")
    cities_per_seat: int = Field(
        ge=1, le=4, description="Cities in each of two alliances. Three seats have one each."
    )
    layout: str = Field(description="The layout of regions for two seats.")
    three_player_layout: str = Field(description="The layout of regions for three seats.")
    starting_dice: tuple[Pips, ...] = Field(max_length=20, description="Each first Generator.")
    starting_pickups: int = Field(ge=0, le=6, description="[1]s laid beside each City.")
    resource_dice: int = Field(ge=0, le=MOST_DICE, description="Resource dice in the box.")

    phases: tuple[Phase, ...] = Field(description="The phases before the City Phase, in order.")
    survey_pips: Literal["rolled"] | Pips = Field(description="What a surveyed die shows.")
    rerolls: int = Field(ge=0, le=9, description="Rerolls for each City in a game.")
    shift_cost: Literal["never"] | Cost = Field(
        description="Cost of turning the rolled City die to a touching side."
    )
    arrow_after_skip: bool = Field(description="An arrow fires even if a clause was skipped.")
    optional_effects: bool = Field(description="Free moves and attacks may be declined.")

    develop_cost: Cost = Field(description="Cost of Developing an empty tile.")
    takeover_cost: Literal["never"] | Cost = Field(description="Cost on an opponent's tile.")
    develop_adjacent: bool = Field(description="A City may Develop a hex beside it too.")
    upgrade_cost: Literal["never"] | Cost = Field(description="Cost of an Upgrade.")
    face_supply: int = Field(ge=0, le=99, description="Copies of each common face in the pile.")
    unique_faces: bool = Field(description="Cities may buy their unique faces.")
    unique_requires: int = Field(ge=0, le=6, description="Bought faces before a unique one.")

    dice_cap: int = Field(ge=1, le=MOST_DICE, description="Most dice in a Generator.")
    shortfall: Literal["lowest", "chosen"] = Field(
        description="Which dice cover what the first die of a Spend cannot."
    )
    damage_order: Literal["lowest", "chosen"] = Field(
        description="Damage hits the lowest dice first, or a die that the defender chooses."
    )
    optional_upkeep: bool = Field(description="A City that must Spend or perish may decline.")

    range_penalty: Literal["printed", "maximum"] = Field(
        description="-1 Range raises a minimum above 1, as printed, or always lowers the maximum."
    )
    crash_damage: Cost = Field(description="Damage of a crash into an obstacle or a City.")
    crash_ignores_armor: bool = Field(description="Crash Damage ignores Armor.")
    city_collisions: bool = Field(description="A City can be Pushed into another City.")

    empty_pile: Literal["ends game", "last turn"] = Field(
        description="A Survey with no die ends the game at once, or after the next turn."
    )
    perished_score: Literal["half up", "half down", "full"] = Field(
        description="What a perished City's Developments count for."
    )
    own_turn_death_loses: bool = Field(description="Losing a City in your own turn loses.")
    round_limit: int = Field(ge=1, le=1000, description="Rounds before a time-out.")

    @field_validator("phases")
    @classmethod
    def _each_phase_once(cls, phases: tuple[Phase, ...]) -> tuple[Phase, ...]:
        if len(set(phases)) != len(phases):
            raise ValueError("name each phase at most once")
        return phases
