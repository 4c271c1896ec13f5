"""What the log says, and what watchers hear."""

from support.table import Table

from cityscape.effects.damage import DAMAGED
from cityscape.table import events
from cityscape.table.events import Watcher


def test_an_attack_tells_what_the_armor_took_and_what_is_left():
    table = Table("Red E4", "Blue E5")
    table["Blue"].armor = 1
    assert table.roll("Open Fire").log == [
        "Red: resolve side 1 (Open Fire)",
        "Red: attack Blue for 3 Damage",
        "Blue's Armor absorbs 1, and it takes 2 Damage.",
        "Blue now has [4][2].",
    ]


def test_a_crash_tells_what_was_struck():
    table = Table("Red E4", "Blue E5 + Teal E6", mountains="E7").roll("Evict")
    assert [line for line in table.play("Push Blue to E6").log if "crash" in line] == [
        "Blue crashes into Teal.",
        "Teal crashes into the Mountain on E7.",
    ]


def test_a_skipped_clause_tells_why():
    def why(face, dice="[6]", **position):
        return Table(f"Red A4 {dice}", "Blue E8", **position).roll(face).log[1]

    assert why("Open Fire") == "Red has no target."
    assert why("Artillery") == "Red has no target, so it does not Spend 1."
    assert why("Express", "[5]") == "Red cannot Spend 6."
    assert why("Forcefield", "no dice") == "Red cannot Spend X."
    assert why("Stockpile", "no dice") == "Red has nothing to Charge."
    assert why("Raze", lakes="A5 B3 B4") == "Red has nowhere to move."


def test_the_verdict_explains_a_win_with_the_lower_score():
    position = {"developed": {"Aeres": "C2"}, "own_turn_death_loses": True}
    table = Table("Aeres E4 no dice", "Blue E8", **position).city_phase().play("End turn")
    assert table.log[-1] == (
        "The game ends: a City perished. Aeres lost a City in its own turn. "
        "Victory for Blue, 0 to 1."
    )


def test_a_watcher_hears_the_game_while_it_is_narrated_but_not_its_clones():
    heard = []

    class Ear(Watcher):
        def notice(self, position, event, city, a, b):
            heard.append((event, city.rules.name, a, b))

    table = Table("Red E4", "Blue E5 + Teal E6").roll("Open Fire")
    table.position.watcher = Ear()
    table.state.clone().apply(table.state.legal_actions()[1])
    assert heard == []
    attack = table.state.legal_actions()[0]
    table.play("attack Blue")
    assert heard == [(events.ACTING, "Red", attack, 0), (DAMAGED, "Blue", 3, 0)]
