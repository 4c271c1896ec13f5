"""A game that can be stepped forwards and back, and played differently from any step."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from numbers import Integral
from typing import Any, Literal

from cityscape.errors import CityscapeError, IllegalActionError
from cityscape.names import fold, look_up, quote
from cityscape.play.loop import ask, roll
from cityscape.play.luck import Luck
from cityscape.play.parsing import parse_action
from cityscape.play.protocol import CHANCE, NOBODY, OVER, Bot, Game, State

Unit = Literal["action", "phase", "turn", "game"]

# How many numbers each stream has given so far: ("rolls", stream) or ("bot", seat).
Draws = Mapping[tuple[str, int], int]


FIRST_BRANCH = "main"
LONGEST_NAME = 100
LONGEST_NOTE = 10_000


@dataclass(eq=False)
class Branch:
    """A named line of play. Each step belongs to the branch that first played it."""

    name: str
    end: Step = field(init=False, repr=False)


@dataclass(eq=False)
class Step:
    """An action and the state after it. A timeline's first step and a correction have no action."""

    state: State
    branch: Branch = field(repr=False)
    parent: Step | None = field(default=None, repr=False)
    action: int | None = None
    text: str = ""
    lines: Sequence[str] = ()
    number: int = 0
    draws: Draws = field(default_factory=dict, repr=False)
    children: list[Step] = field(default_factory=list, repr=False)
    # The child that going forward follows: the one visited last.
    onward: Step | None = field(default=None, repr=False)
    note: str = ""
    # What a correction changed, and what a scenario expects here, as their file has them.
    correction: Mapping[str, Any] | None = field(default=None, repr=False)
    expectations: Sequence[Mapping[str, Any]] = field(default=(), repr=False)

    def path(self) -> list[Step]:
        """The steps from the timeline's first to this one."""
        steps = [self]
        while (parent := steps[-1].parent) is not None:
            steps.append(parent)
        return steps[::-1]


def checked_text(kind: str, text: object, limit: int = LONGEST_NOTE) -> str:
    """A note or a title that a file can hold."""
    if not isinstance(text, str):
        raise CityscapeError(f"A {kind} must be text, not {quote(text)}.")
    if len(text) > limit:
        raise CityscapeError(f"A {kind} has at most {limit:,} characters, not {len(text):,}.")
    return text.strip()


def span_of(state: State, unit: Unit) -> Hashable:
    """What stays the same throughout one unit of play."""
    spans = {"action": id(state), "phase": (state.turn(), state.phase()), "turn": state.turn()}
    return look_up("unit", unit, {**spans, "game": 0})


class Timeline:
    """A tree of steps. Rolls come from the seed and their count, so going back changes none.

    ``bots`` has a bot, or None for a person, for each of ``players``.
    """

    def __init__(self, game: Game, luck: Luck, start: State | None = None) -> None:
        self.game = game
        self.luck = luck
        first = Branch(FIRST_BRANCH)
        self.root = self.current = Step(game.start(luck) if start is None else start, first)
        first.end = self.root
        # Oldest first, so each comes after the branch that it leaves.
        self.branches = [first]
        self.size = 0
        self._names = {fold(first.name)}
        self.players = game.players(self.root.state)
        self.bots: list[Bot | None] = [None] * len(self.players)

    @property
    def state(self) -> State:
        """The present state. Clone it before applying anything to it."""
        return self.current.state

    @property
    def over(self) -> bool:
        return self.state.actor() == OVER

    def legal(self) -> list[str]:
        return [self.state.describe(action) for action in self.state.legal_actions()]

    def past(self) -> list[Step]:
        """The steps from the first to the present one."""
        return self.current.path()

    def line(self) -> list[Step]:
        """The past, and the steps that going forward would follow."""
        steps = self.past()
        while (onward := steps[-1].onward) is not None:
            steps.append(onward)
        return steps

    def go_to(self, step: Step) -> None:
        self.current = step
        while step.parent is not None:
            step.parent.onward = step
            step = step.parent

    @property
    def branch(self) -> Branch:
        """The branch that going forward follows."""
        step = self.current
        while step.onward is not None:
            step = step.onward
        return step.branch

    def find_branch(self, name: str) -> Branch:
        return look_up("branch", str(name), {branch.name: branch for branch in self.branches})

    def rename(self, branch: Branch, name: str) -> None:
        name = " ".join(checked_text("branch's name", name, LONGEST_NAME).split())
        if not fold(name):
            raise CityscapeError("A branch's name cannot be blank.")
        if fold(name) in self._names and fold(name) != fold(branch.name):
            raise CityscapeError(f"There is already a branch {quote(name)}. Choose another name.")
        self._names.remove(fold(branch.name))
        self._names.add(fold(name))
        branch.name = name

    def visit(self, branch: Branch, number: int | None = None) -> None:
        """Go to a branch's step of that number, or its end. Going forward then follows it."""
        last = branch.end.number
        if number is None:
            number = last
        if isinstance(number, bool) or not isinstance(number, Integral) or not 0 <= number <= last:
            raise CityscapeError(
                f"The branch {quote(branch.name)} has steps 0 to {last}, not {quote(number)}."
            )
        self.go_to(branch.end)
        branch.end.onward = None
        self.current = branch.end.path()[number]

    def correct(self, state: State, correction: Mapping[str, Any], lines: Sequence[str]) -> Step:
        """Go on from ``state``, which the game made by applying a correction to the present one."""
        here = self.current
        step = next((child for child in here.children if child.correction == correction), None)
        if step is None:
            step = self._grow(state, None, "Correction", lines, here.draws)
            step.correction = correction
        self.current = here.onward = step
        return step

    def play(self, action: int | str) -> Step:
        """Take an action, given by number or by text. For chance, this forces the roll."""
        if isinstance(action, str):
            action = parse_action(self.state, action)
        elif action not in self.state.legal_actions():
            raise IllegalActionError(f"The action {action} is not legal now.")
        return self._take(action, self.current.draws)

    def unforced_roll(self) -> int:
        """What the seed gives for the roll that is due."""
        stream = self.state.stream()
        drawn = self.current.draws.get(("rolls", stream), 0)
        return roll(self.state, self.luck.rolls(stream, drawn))

    def play_on(self, stand_in: Bot | None = None) -> Step | None:
        """Take the next action that needs no person: a roll, a lone option or a bot's choice.

        ``stand_in`` chooses for the people. Returns None if one must choose, or the game is over.
        """
        state, draws = self.state, self.current.draws
        actions = state.legal_actions()
        if state.actor() == OVER:
            return None
        if state.actor() == CHANCE:
            return self._take(self.unforced_roll(), draws)
        if len(actions) == 1:
            return self._take(actions[0], draws)
        return self._let_bots_choose([bot or stand_in for bot in self.bots])

    def forward(self, unit: Unit = "action", stand_in: Bot | None = None) -> int:
        """Go to the end of the action, phase, turn or game, by the steps already played if any.

        Stops early where a person must choose. Returns the number of steps taken.
        """
        start, span = self.current.number, span_of(self.state, unit)
        while span_of(self.state, unit) == span:
            if self.current.onward is not None:
                self.current = self.current.onward
            elif self.play_on(stand_in) is None:
                break
        return self.current.number - start

    def back(self, unit: Unit = "action") -> int:
        """Go to the start of the latest action, phase, turn or game. Returns the steps undone."""
        start = self.current.number
        span = span_of((self.current.parent or self.current).state, unit)
        while (parent := self.current.parent) is not None and span_of(parent.state, unit) == span:
            self.current = parent
        return start - self.current.number

    def peoples_actions(self, state: State) -> list[int]:
        """The legal actions that are a person's to take: its own City's, and its whole seat's."""
        people = {
            player
            for player, (_, seat) in enumerate(self.players)
            if seat == state.actor() and self.bots[player] is None
        }
        if not people:
            return []
        return [
            action for action in state.legal_actions() if state.player(action) in {*people, NOBODY}
        ]

    def _was_chosen(self, step: Step) -> bool:
        """Whether a step's action is a person's, who had others to pick from."""
        actions = self.peoples_actions(step.parent.state) if step.parent else []
        return len(actions) > 1 and step.action in actions

    def step_unattended(self) -> bool:
        """Take one step, unless the game is over or a person has a real choice. Says if it did."""
        onward = self.current.onward
        if onward is not None and self._was_chosen(onward):
            return False
        if self.forward():
            return True
        # A bot ally may have options that it does not want, beside a person's only one.
        actions = self.peoples_actions(self.state)
        if len(actions) == 1:
            self.play(actions[0])
        return len(actions) == 1

    def last_choice(self) -> Step | None:
        """The step from which a person last chose."""
        step = self.current
        while step.parent is not None and not self._was_chosen(step):
            step = step.parent
        return step.parent

    def _let_bots_choose(self, bots: Sequence[Bot | None]) -> Step | None:
        """Each bot of the seat may act for its own pieces. A person has the last word."""
        if len(bots) != len(self.players):
            raise CityscapeError(f"There are {len(self.players)} players but {len(bots)} bots.")
        state, seat = self.state, self.state.actor()
        players = {action: state.player(action) for action in state.legal_actions()}
        allies = [bots[number] for number, (_, at) in enumerate(self.players) if at == seat]
        rng = self.luck.bot(seat)
        rng.count = self.current.draws.get(("bot", seat), 0)
        choice = None
        # By identity, since a user's bot may be unhashable, or equal to another.
        for bot in {id(ally): ally for ally in allies if ally is not None}.values():
            own = {
                player for player in players.values() if player != NOBODY and bots[player] is bot
            }
            offered = [action for action in players if players[action] in (*own, NOBODY)]
            if NOBODY in players.values() or any(state.must_act(player) for player in own):
                choice = offered[0] if len(offered) == 1 else ask(bot, state, offered, rng)
                if players[choice] != NOBODY:
                    break
        if choice is None or (players[choice] == NOBODY and None in allies):
            return None
        return self._take(choice, {**self.current.draws, ("bot", seat): rng.count})

    def _take(self, action: int, draws: Draws) -> Step:
        here = self.current
        step = next((child for child in here.children if child.action == action), None)
        if step is None:
            if here.state.actor() == CHANCE:
                # A forced roll uses up its number too, so that the later rolls stay as they were.
                stream = ("rolls", here.state.stream())
                draws = {**draws, stream: draws.get(stream, 0) + 1}
            state = here.state.clone()
            text = state.describe(action)
            step = self._grow(state, action, text, state.narrate(action), draws)
        self.current = here.onward = step
        return step

    def _grow(
        self, state: State, action: int | None, text: str, lines: Sequence[str], draws: Draws
    ) -> Step:
        """A new step after the present one. Anywhere but at a branch's end, it starts a branch."""
        here = self.current
        branch = here.branch if here.branch.end is here else self._new_branch()
        branch.end = Step(state, branch, here, action, text, lines, here.number + 1, draws)
        here.children.append(branch.end)
        self.size += 1
        return branch.end

    def _new_branch(self) -> Branch:
        names = (f"branch {number}" for number in count(len(self.branches) + 1))
        branch = Branch(next(name for name in names if fold(name) not in self._names))
        self._names.add(fold(branch.name))
        self.branches.append(branch)
        return branch

    def split(self, step: Step) -> Branch:
        """End a branch at one of its steps, and give its later steps to a new one."""
        old, new = step.branch, self._new_branch()
        new.end = moved = old.end
        while moved is not step and moved.parent is not None:
            moved.branch, moved = new, moved.parent
        old.end = step
        return new
