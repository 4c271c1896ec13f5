"""`CityBattle`: the design, as the workbench loads it."""

from collections.abc import Mapping, Sequence
from math import sqrt

from cityscape.games import Design
from cityscape.games.city_battle.bot import Heuristic
from cityscape.games.city_battle.cards import Cards
from cityscape.games.city_battle.settings import Settings as _Settings
from cityscape.games.city_battle.state import VICTORY, CityState
from cityscape.games.players import Tuned


class CityBattle(Design):
    game = "city-battle"
    about = (
        "Bring a Home, Characters and Structures. Each round, Battle where you meet, score the "
        "Neighborhoods that you hold alone, Move one group, and Build. The first to reach the "
        "Victory points wins."
    )
    Settings, State, Heuristic = _Settings, CityState, Heuristic
    endings = (VICTORY,)
    search = Tuned(budget=600, width=3, turns=2, trust=10)
    settings: _Settings

    def prepare(self) -> None:
        self.cards = Cards(self.settings)
        # A unit's strength for the bots. By Lanchester's square law, such strengths add up.
        self.might = {
            name: sqrt(max(unit.attack, 0.25) * self.cards.toughness[name])
            for name, unit in self.cards.units.items()
        }

    def figures(self) -> Mapping[str, str]:
        return {
            "Battles": "battles",
            "Units lost": "units",
            "Comebacks": "rate",
            "Empty Neighborhoods": "Neighborhoods",
            "Unplayed cards": "cards",
            "Idle Builds": "turns",
        }

    def traits(self) -> Sequence[str]:
        return list(self.cards.all)
