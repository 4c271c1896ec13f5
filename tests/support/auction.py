"""A tiny game with secrets, to hold the protocol to its promises.

In each of three rounds a prize of 1, 2 or 5 is drawn, at odds of 3 to 2 to 1. Both seats then
bid one of their cards 1, 2 and 3 face down, and the higher card takes the prize.
"""

from copy import deepcopy

from cityscape.play.protocol import CHANCE, NOBODY, OVER, Game, Result, State

CARDS = (1, 2, 3)
PRIZES = {1: 3, 2: 2, 5: 1}
FACE_DOWN = -1


class AuctionState(State):
    def __init__(self):
        self.prize = 0
        self.bids = []
        self.hands = [list(CARDS), list(CARDS)]  # A card leaves its hand when it is turned up.
        self.scores = [0, 0]

    def actor(self):
        if not self.hands[0]:
            return OVER
        return len(self.bids) if self.prize else CHANCE

    def legal_actions(self):
        actor = self.actor()
        return [] if actor == OVER else list(PRIZES if actor == CHANCE else self.hands[actor])

    def weights(self):
        return list(PRIZES.values())

    def apply(self, action):
        if self.actor() == CHANCE:
            self.prize = action
            return
        self.bids.append(action)
        if len(self.bids) == 2:
            for seat, bid in enumerate(self.bids):
                self.hands[seat].remove(bid)
                self.scores[seat] += self.prize * (bid > self.bids[1 - seat])
            self.prize, self.bids = 0, []

    def clone(self):
        twin = AuctionState()
        twin.prize = self.prize
        twin.bids, twin.hands, twin.scores = deepcopy((self.bids, self.hands, self.scores))
        return twin

    def key(self):
        return self.prize, *map(tuple, (self.bids, *self.hands, self.scores))

    def result(self):
        a, b = self.scores
        return Result(NOBODY if a == b else int(b > a), list(self.scores), "no cards left")

    def describe(self, action):
        if self.actor() == CHANCE:
            return f"The prize is {action}"
        return f"Player {self.actor() + 1}: bid {action}"

    def view(self, seat):
        seen = self.clone()
        seen.bids = [bid if owner == seat else FACE_DOWN for owner, bid in enumerate(self.bids)]
        return seen

    def sample(self, rng):
        full = self.clone()
        full.bids = [
            rng.choice(self.hands[owner]) if bid == FACE_DOWN else bid
            for owner, bid in enumerate(self.bids)
        ]
        return full

    def turn(self):
        return len(CARDS) - len(self.hands[0])

    def phase(self):
        return "Bidding" if self.prize else "Prize"


class Auction(Game):
    def seats(self):
        return 2

    def start(self, luck):
        return AuctionState()
