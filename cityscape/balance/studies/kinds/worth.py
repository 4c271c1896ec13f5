"""What a face, an ability or a whole die is worth, in points of win rate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from cityscape.balance.gifts import holder_of
from cityscape.balance.playable import playable
from cityscape.balance.studies.cityscape_measures import Games
from cityscape.balance.studies.declaring import Control, FirstClaim, Kind, Parameter, Texts
from cityscape.balance.studies.findings import for_weaker
from cityscape.balance.studies.measures import SHARED, Measures
from cityscape.balance.studies.pages import Page, card
from cityscape.balance.studies.samples import Sample, difference, game_numbers
from cityscape.balance.studies.study import GAMES, Setup, Study
from cityscape.balance.studies.tables import Tables, comparison
from cityscape.balance.studies.verdicts import (
    CLEAR,
    HARDLY,
    HIGHER,
    LOWER,
    SMALL,
    TOO_FEW,
    Headline,
    headlines_of,
)
from cityscape.balance.studies.wording import amount, figure
from cityscape.balance.worth.trials import Arm, Trial, trial_of
from cityscape.errors import CityscapeError
from cityscape.names import either, quote
from cityscape.rules import Ruleset

WITHOUT, GIFT, PRICED = "Without it", "as a gift", "at its price"
WORTH, BY_CITY, VERSIONS = "Worth", "Cities", "Other versions"

MOST_CARDS = 60
_EACH_FACE, _TYPED = "each common face", "something typed"
# The fair price is sought up to this many times the present one.
_DEAREST = 4


class _Cards(Parameter):
    def fields(self) -> Texts:
        return {"card": "", "card_text": ""}

    def controls(self, typed: Texts, rules: Ruleset) -> Iterator[Control]:
        abilities = [
            f"{name} ability {at + 1}"
            for name, city in rules.cities.items()
            for at in range(len(city.abilities))
        ]
        chosen = typed["card"] or [*rules.faces, *(it.name for it in rules.common_faces)][-1]
        yield Control("card", "Of", "Card", chosen, (*rules.faces, *abilities, _EACH_FACE, _TYPED))
        if chosen == _TYPED:
            hint = "The text of a face or an ability, or a die. Press Enter to play"
            yield Control("card_text", "", "Card text", typed["card_text"] or "+1 Range", hint=hint)

    def from_tab(self, shown: Texts, rules: Ruleset, found: None) -> object:
        groups = {_EACH_FACE: [it.name for it in rules.common_faces], _TYPED: shown["card_text"]}
        card = shown["card"]
        if card not in groups and rules._subjects().get(card) is None:
            raise CityscapeError(f"This ruleset has no {quote(card)}. Pick another card.")
        return groups.get(card, card)


@Kind(
    "worth",
    "Worth",
    "what a face, an ability or a die is worth, and what would be fair",
    place=25,
    parameters=(
        _Cards("cards", "CARD...", "a face's name, 'Aeres ability 1', card text or a die"),
    ),
    note="One City has it in each game, as a gift and at its price.",
    claim=FirstClaim("It is worth under 10 points.", WORTH, "below=0.1"),
)
class Worth(Study):
    """What a face, an ability or a die adds to the win rate of the City that alone has it.

    Give its name or its text. One card is also tried City by City, and with other costs and
    numbers. A list of cards gets one figure for each as a gift, and one at its price.
    """

    _is_judged = True

    def __init__(self, setup: Setup, cards: object, games: int = GAMES) -> None:
        self._rules = playable(setup.rules).ruleset("A card's worth")
        listed = [*dict.fromkeys(map(str, cards if isinstance(cards, list | tuple) else [cards]))]
        if not 1 <= len(listed) <= MOST_CARDS:
            raise CityscapeError(f"Name 1 to {MOST_CARDS} cards, not {len(listed):,}.")
        super().__init__(setup, games, cards=listed)
        self._alone = alone = len(listed) == 1
        self._trials = [*{it.name: it for it in self._each(listed)}.values()]
        named = self._trials[0].name if alone else f"each of {len(self._trials)} cards"
        self.title = f"The worth of {named}, in {setup.rules.name}"
        self._without: dict[str, str] = {}
        for trial in self._trials:
            plain = alone or trial.without.gifts is None
            self._without[trial.name] = label = WITHOUT if plain else f"Without {trial.name}"
            arms = {label: trial.without, **self._arms(trial)}
            others = {f"{text}, {PRICED}": it for text, it in trial.versions.items()}
            arms, self._asides = arms | others, set(others)
            for name, arm in arms.items():
                if name not in self.runs:
                    self._add(name, rules=arm.rules, gifts=arm.gifts)

    def _each(self, cards: Sequence[str]) -> Iterator[Trial]:
        return (trial_of(self._rules, it, alone=self._alone) for it in cards)

    @staticmethod
    def _arms(trial: Trial) -> dict[str, Arm]:
        arms = {GIFT: trial.gift, PRICED: trial.priced}
        return {f"{trial.name}, {how}": it for how, it in arms.items() if it is not None}

    def _tables(self, played: Callable[[str], Measures]) -> Tables:
        runs = {label: played(label) for label in self.runs}
        first = next(iter(runs.values()))
        assert isinstance(first, Games)
        holders = holder_of(game_numbers(len(first.frame)), first.slots)
        cities, seats = first.at(holders)
        wins = {label: it.wins(seats) for label, it in runs.items()}
        pairs = [
            ((it.name, how), wins[self._without[it.name]], wins[label])
            for it in self._trials
            for how in (GIFT, PRICED)
            if (label := f"{it.name}, {how}") in wins
        ]
        note = f"What it adds to the win rate of the holder's side. {SHARED}"
        share = 1 / 2 if self._alone else 1
        paid = {
            it.name: cast(Games, runs[label]).upgraded(holders).mean()
            for it in self._trials
            if it.bought and (label := f"{it.name}, {PRICED}") in runs
        }
        tested = [key for key, *_ in pairs if key[1] == GIFT or paid.get(key[0], 1) >= HARDLY]
        tables = {
            WORTH: comparison(
                pairs,
                ("card", "had"),
                self.bots,
                note,
                share=share,
                tested=tested,
                headline="{} {}",
            )
        }
        if self._alone:
            (trial,), names = self._trials, list(first.rules.cities)
            each = (
                ((names[city], how), *(it.only(cities == city) for it in samples))
                for (_, how), *samples in pairs
                for city in np.unique(cities)
            )
            tables[BY_CITY] = comparison(each, ("City", "had"), self.bots, note, share=1 / 4)  # type: ignore[arg-type]
            labels = {it: f"{it}, {PRICED}" for it in trial.versions}
            others = ((text, wins[WITHOUT], wins[it]) for text, it in labels.items() if it in wins)
            note = f"Each at its price. {note}"
            tables[VERSIONS] = comparison(others, "text", self.bots, note, share=1 / 4)
            if len(first.frame) and trial.name in paid:
                tables[WORTH].attrs["paid"] = round(paid[trial.name], 2)
            if len(pairs) == 2 and trial.price and not (trial.bought and trial.versions):
                fair = _fair_prices(wins[WITHOUT], pairs[0][2], pairs[1][2], trial.price)
                tables[WORTH].attrs["fair_prices"] = fair
        return tables

    def _pages(self, tables: Tables) -> dict[str, Page]:
        worth = tables[WORTH]
        if not self._alone:
            had = worth.index.get_level_values(1)
            return {
                how.capitalize(): [[card(tables, WORTH, f"Win rate gained {how}", had == how)]]
                for how in had.unique()
            }
        summary = [[card(tables, WORTH, "Win rate gained by the holder’s side")]]
        if len(tables[VERSIONS]):
            summary.append([card(tables, VERSIONS, "Other versions, each at its price")])
        return {"Summary": summary, "Cities": [[card(tables, BY_CITY, "Win rate gained, by City")]]}

    def _findings(self, tables: Tables) -> Iterator[str]:
        headlines = headlines_of(tables)
        if not self._alone:
            yield from _ranked(headlines)
            yield "In each game one City alone has the card: from the start, or by buying it."
            return
        (trial,) = self._trials
        for it in headlines:
            said = f"{it.row.Index[1].capitalize()}: {figure(it.row, signed=True)}. {_meaning(it)}"
            yield said + for_weaker(it) * (it.said in CLEAR)
        if trial.priced is None:
            yield "These rules have no Upgrades, so it has no price."
        elif len(tables[VERSIONS]):
            yield from _fair_versions(headlines[-1].row, [*tables[VERSIONS].itertuples()])
        if (paid := tables[WORTH].attrs.get("paid")) is not None:
            yield f"The holder gets as far as an Upgrade in {paid:.0%} of games."
        if prices := tables[WORTH].attrs.get("fair_prices"):
            yield from _fair_price(prices, trial.price)
        yield from _by_city([*tables[BY_CITY].itertuples()])
        yield trial.how


def _fair_prices(without: Sample, gift: Sample, priced: Sample, price: int) -> list[int]:
    """The whole prices at which it may gain nothing, on a line through the two that were tried."""

    def may_be_fair(pips: int) -> bool:
        values = gift.values + (priced.values - gift.values) * (pips / price)
        gain = difference(replace(without, unit=""), replace(gift, values=values, unit=""))
        return not (gain.low > 0 or gain.high < 0)

    costs = difference(gift, priced)
    return [*filter(may_be_fair, range(_DEAREST * price + 1))] if costs.high < 0 else []


def _fair_price(prices: Sequence[int], price: int) -> Iterator[str]:
    low, high = prices[0], prices[-1]
    span = f"{low}" if low == high else f"{low} to {high}"
    span = f"{low} or more" if high == _DEAREST * price else span
    yield (
        f"A fair price, in place of {price} pips, would be {span}, if each pip costs the same "
        "share of wins."
    )


def _meaning(it: Headline) -> str:
    gift = it.row.Index[1] == GIFT
    if it.said in SMALL:
        return "It has no effect larger than 2 points." if gift else "It is fair as it is."
    meanings = {
        HIGHER: "It helps." if gift else "It is a bargain: better than what else pips buy.",
        LOWER: "It does harm." if gift else "The pips are better spent otherwise.",
        TOO_FEW: "The games are too few to tell if it " + ("helps." if gift else "is fair."),
    }
    return meanings.get(it.said, f"That is {it.said}.")


def _fair_versions(own: Any, versions: list[Any]) -> Iterator[str]:
    if own.verdict not in CLEAR:
        for said, way in ((HIGHER, "strong"), (LOWER, "weak")):
            if texts := [f"“{it.Index}”" for it in versions if it.verdict == said]:
                yield f"It would be too {way} as {either(texts)}."
        return

    def told(row: Any) -> str:
        name = "the card as it is" if row is own else f"“{row.Index}”"
        return f"{name}, at {figure(row, signed=True)}"

    if fair := [it for it in versions if it.verdict not in CLEAR]:
        yield f"The nearest to fair is {told(min(fair, key=lambda it: abs(it.value)))}."
        return
    ranked = sorted([own, *versions], key=lambda it: it.value)
    under, over = [it for it in ranked if it.value < 0], [it for it in ranked if it.value > 0]
    if under and over:
        yield f"A fair version lies between {told(under[-1])}, and {told(over[0])}."
    else:
        way, best = ("too strong", over[0]) if over else ("too weak", under[-1])
        yield f"Every version that was tried is {way}. The nearest to fair is {told(best)}."


def _by_city(rows: list[Any]) -> Iterator[str]:
    gifts = sorted((it for it in rows if it.Index[1] == GIFT), key=lambda it: it.value)
    if len(gifts) > 1:
        least, most = gifts[0], gifts[-1]
        if most.low > least.high:
            yield (
                f"It suits {most.Index[0]} best, {figure(most, signed=True)} as a gift, and "
                f"{least.Index[0]} least, {figure(least, signed=True)}."
            )
        else:
            yield "The games are too few to tell which City it suits best."


def _ranked(headlines: Sequence[Headline]) -> Iterator[str]:
    leads = {
        (GIFT, HIGHER): "Help as a gift",
        (GIFT, LOWER): "Worse than the face that they replace",
        (PRICED, HIGHER): "Bargains at their price",
        (PRICED, LOWER): "Worse at their price than the usual Upgrade",
    }
    for (how, said), lead in leads.items():
        rows = [it.row for it in headlines if (it.row.Index[1], it.said) == (how, said)]
        rows.sort(key=lambda it: -abs(it.value))
        named = [f"{it.Index[0]} ({amount(it.value, it.unit, signed=True)})" for it in rows]
        if named:
            yield f"{lead}: {either(named, 'and')}."
    for how in (GIFT, PRICED):
        own = [it for it in headlines if it.row.Index[1] == how and it.said not in CLEAR]
        for said in dict.fromkeys(it.said for it in own):
            names = [it.row.Index[0] for it in own if it.said == said]
            told = said + " to tell" * (said == TOO_FEW)
            yield f"{how.capitalize()}, {told}: {either(names, 'and')}."
    clear = [it for it in headlines if it.said in CLEAR and it.weaker is not None]
    if clear:
        same = sum(it.weaker.verdict == it.said for it in clear)
        yield f"{same} of the {len(clear)} clear verdicts are shown to hold for weaker players too."
