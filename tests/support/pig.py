"""The dice game Pig, as the smallest design."""

from pydantic import Field

from cityscape.games import CHANCE, Design, DesignState, MoveBot, Numbers


class PigSettings(Numbers):
    players: int = Field(2, ge=2, le=4)
    goal: int = Field(30, ge=1, description="The points that win.")
    bonus: dict[str, int] = Field({"six": 0})


class PigState(DesignState):
    def __init__(self, design, luck):
        super().__init__(design, luck)
        self.banked = [0] * design.seats()
        self.roller, self.pot, self.turns, self.busts = self.to_move, 0, 0, 0

    def moves(self):
        if self.to_move == CHANCE:
            return [1, 2, 3, 4, 5, 6]
        return ["roll", "hold"] if self.pot else ["roll"]

    def words(self, move):
        return f"The die shows {move}" if self.to_move == CHANCE else move

    def play(self, move):
        settings = self.design.settings
        if move == "roll":
            self.to_move = CHANCE
        elif move in ("hold", 1):
            self.busts += move == 1
            self.banked[self.roller] += self.pot * (move == "hold")
            self.say(f"The bank holds {self.banked[self.roller]}.")
            if max(self.banked) >= settings.goal:
                return self.finish("game over")
            self.pot, self.turns = 0, self.turns + 1
            self.round = 1 + self.turns // len(self.order)
            self.to_move = self.roller = self.after(self.roller)
        else:
            self.pot += move + settings.bonus["six"] * (move == 6)
            self.to_move = self.roller
        return None

    def turn(self):
        return self.turns

    def scores(self):
        return self.banked

    def draw(self, seat):
        canvas = super().draw(seat)
        canvas.spot("pot", 200, 10, 60, 24)
        canvas.spot("bank", 200, 34, 60, 24)
        return canvas

    def spots(self, move):
        return ["pot", "bank"] if move == "hold" else []

    def facts(self):
        return {"pot": self.pot, "banked": self.banked}

    def figures(self):
        return {"Busts": self.busts}

    def traits(self, seat):
        return ["Banked"] * bool(self.banked[seat])


class HoldAtTwenty(MoveBot):
    def rate(self, view, move, rng):
        enough = min(20, view.design.settings.goal - view.banked[view.roller])
        return (move == "hold") == (view.pot >= enough)


class Pig(Design):
    game = "pig"
    about = "Roll as often as you dare. A 1 loses the pot, and holding banks it."
    Settings, State, Heuristic = PigSettings, PigState, HoldAtTwenty

    def figures(self):
        return {"Busts": "busts"}

    def traits(self):
        return ["Banked"]
