"""City Battle: armies of cards fight with dice over a few Neighborhoods."""

from cityscape.games.city_battle.design import CityBattle
from cityscape.games.city_battle.odds import BattleOdds, battle_odds

__all__ = ["BattleOdds", "CityBattle", "battle_odds"]
