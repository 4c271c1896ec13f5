"""The games that put one thing to the test: without it, as a gift, at its price, and reworded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from cityscape.balance.gifts import NOTHING, Gift, Giving, as_it_is, face_gift, giving
from cityscape.balance.why.neighbours import stepped
from cityscape.balance.why.value import numbers, usual_number
from cityscape.engine.game import Cityscape
from cityscape.errors import CityscapeError
from cityscape.names import nearest, quote
from cityscape.rules import Ruleset
from cityscape.rules.notation import format_die
from cityscape.rules.reasons import ABILITY, CITY, FACE, Subject
from cityscape.rules.wording import notation, wording

_SPEND = re.compile(r"Spend (\d+): ")
_TYPED = "New face"
_LONGEST_NAME = 30
# An ability has no price, and there is none to borrow from a game with no Upgrades.
_ASSUMED_PRICE = 5


class Arm(NamedTuple):
    """One run of a trial."""

    rules: Ruleset
    gifts: Giving | None


@dataclass(frozen=True)
class Trial:
    """``versions`` are other texts of the card, each at its ``price`` in pips. ``how`` says what
    the games are."""

    name: str
    how: str
    price: int
    without: Arm
    gift: Arm
    priced: Arm | None
    versions: dict[str, Arm] = field(default_factory=dict)
    # Whether its price is paid with an Upgrade, which may never be made.
    bought: bool = True


def trial_of(rules: Ruleset, card: object, *, alone: bool) -> Trial:
    """Of a face or an ability, by its name or its text, or of a die.

    One that is not ``alone`` is tried in games like the ruleset's own, with no other versions.
    """
    text = str(card).strip()
    subject = rules._subjects().get(text)
    if subject is not None and subject.kind == FACE:
        return _face(rules, subject.name, alone)
    if subject is not None and subject.part == ABILITY:
        city = rules.cities[subject.name]
        rest = [it for at, it in enumerate(city.abilities, 1) if at != subject.number]
        own = wording(city.abilities[subject.number - 1])
        return _ability(rules.with_city(city.name, abilities=rest), own, alone, city.name)
    if subject is not None:
        raise CityscapeError(
            f"{quote(text)} is not a card. Name a face or an ability, as in 'Aeres ability 1', or "
            "give a die. To try a setting, use a what-if."
        )
    if "|" in text:
        return _build(rules, text)
    return _typed(rules, text, alone)


def _typed(rules: Ruleset, text: str, alone: bool) -> Trial:
    with suppress(CityscapeError):
        rules.with_city(next(iter(rules.cities)), abilities=[text])
        return _ability(rules, text, alone)
    name = next(_spare_names(rules, _TYPED))
    try:
        with_it = rules.with_face(name, text)
    except CityscapeError as error:
        if like := nearest(text, rules.faces):
            raise CityscapeError(
                f"No face is named {quote(text)}. Did you mean {like!r}?"
            ) from None
        why = str(error).removeprefix(f"{name}: ")
        raise CityscapeError(
            f"{quote(text)} is not the name of a face, a die or the text of a card. {why}"
        ) from None
    trial = _face(with_it, name, alone)
    return replace(trial, name=text, how=trial.how.replace(name, "the face"))


def _spare_names(rules: Ruleset, name: str) -> Iterator[str]:
    names, taken = (f"{name[:_LONGEST_NAME]} v{number}" for number in count(1)), rules._subjects()
    return (it for it in names if taken.get(it) is None)


def _price(rules: Ruleset) -> int | None:
    return cost if isinstance(cost := rules.settings.upgrade_cost, int) else None


def _renumbered(rules: Ruleset, subject: Subject) -> Iterator[str]:
    """Its text with the number that matters most halved, and doubled."""
    if found := numbers(rules, subject):
        number = found[usual_number(found, subject)]
        value = int(number[0])
        for step in (int(value / 2) - value, value):
            if abs(value + step) >= 1:
                yield stepped(rules, subject, number, "", step).value


def _other_texts(rules: Ruleset, name: str) -> list[str]:
    """A little cheaper, a little dearer, much dearer, weaker and stronger."""
    text = notation(rules.faces[name])
    spends = _SPEND.match(text)
    cost, rest = (int(spends[1]), text[spends.end() :]) if spends else (0, text)
    costs = [f"Spend {it}: " * bool(it) + rest for it in (cost - 1, cost + 1, cost + 3) if it >= 0]
    own, texts = rules.faces[name], {}
    for other in (*costs, *_renumbered(rules, Subject(FACE, name))):
        with suppress(CityscapeError):
            face = rules.with_face(name, other).faces[name]
            if face != own and face.arrows is own.arrows:
                texts[notation(face)] = other
    return list(texts)


def _face(rules: Ruleset, name: str, alone: bool) -> Trial:
    """If the others could buy it too, a face that is far too strong would seem to be worth just
    its price. So it leaves the pile, and its one copy is the holder's."""
    price, face = _price(rules), rules.faces[name]
    texts = [wording(face), *(_other_texts(rules, name) if alone and price is not None else ())]
    stock = rules.with_face(name, supply=0) if face in rules.common_faces else rules
    copies = dict(zip(texts, _spare_names(rules, name), strict=False))
    for text, copy in copies.items():
        stock = stock.with_face(copy, text, supply=0)
    gifts = {text: face_gift(stock, name, copy) for text, copy in copies.items()}
    lessons = giving(NOTHING, *gifts.values(), rules=stock) if alone else _in(rules)

    def bought(text: str) -> Arm:
        gift = gifts[text]._replace(buys=True, reserved=copies[text])
        return Arm(stock.with_face(copies[text], supply=1), giving(gift, lessons=lessons))

    own, *others = texts
    how = (
        f"One City in each game has {name}, and no other can buy it. As a gift, it is on the die "
        "from the start. At its price, it is the City's first Upgrade, in place of whichever "
        "it would have picked. It goes where the heuristic bot would attach it."
    )
    without = Arm(stock, giving(NOTHING, lessons=lessons)) if alone else Arm(rules, None)
    gift = Arm(stock, giving(gifts[own], lessons=lessons))
    priced = None if price is None else bought(own)
    return Trial(name, how, price or 0, without, gift, priced, {it: bought(it) for it in others})


def _in(rules: Ruleset) -> Giving:
    """The plain game, whose practice deals faces by lot anyway."""

    def plain(game: Any) -> Cityscape:
        return Cityscape(rules, game.teams_as_given, game.seats())

    return plain


def _ability(rules: Ruleset, text: str, alone: bool, owner: str = "") -> Trial:
    first = next(iter(rules.cities))
    example = rules.with_city(first, abilities=[text])
    lone = len(example.cities[first].abilities) == 1
    others = _renumbered(example, Subject(CITY, first, ABILITY, 1)) if alone and lone else ()
    price = min(_price(rules) or _ASSUMED_PRICE, sum(rules.settings.starting_dice) - 1)
    toll = [f"At the start of the game, lose {price} pips"] * (price > 0)
    stock, gifts = rules, []
    texts = [it for it in others if _is_ability(example, it)]
    for added in ([text], *([it, *toll] for it in (text, *texts))):
        twins = {city: next(_spare_names(stock, city)) for city in rules.cities}
        entries = {
            twins[name]: {"extends": name, "abilities": [*map(wording, it.abilities), *added]}
            for name, it in rules.cities.items()
        }
        stock = stock._edited({"cities": entries})
        gifts.append(Gift({}, twins))
    spare = len(stock.cities) - len(rules.cities)
    lessons = giving(NOTHING, *gifts, twins=spare)
    without, gift, priced, *rest = (
        Arm(stock, giving(it, twins=spare, lessons=lessons)) for it in (NOTHING, *gifts)
    )
    how = (
        f"One City in each game has the ability{f', which {owner} otherwise lacks' * bool(owner)}. "
        f"An ability has no price, so we assume one: the City starts with {price} pips fewer."
    )
    return Trial(
        text, how, price, without, gift, priced, dict(zip(texts, rest, strict=True)), False
    )


def _is_ability(rules: Ruleset, text: str) -> bool:
    with suppress(CityscapeError):
        return bool(rules.with_city(next(iter(rules.cities)), abilities=[text]))
    return False


def _build(rules: Ruleset, text: str) -> Trial:
    sides = rules.parse_die(text)
    die, price = format_die(sides), _price(rules)
    gift = Gift(dict.fromkeys(rules.cities, die), {})
    common = all(it.face in rules.common_faces for it in sides)
    lessons = as_it_is if common else giving(NOTHING, gift)
    how = (
        "One City in each game has this die. As a gift, it starts with it. At its price, its "
        "Upgrades go to the faces that it lacks."
    )
    arms = (
        Arm(rules, giving(it, lessons=lessons)) for it in (NOTHING, gift, gift._replace(buys=True))
    )
    without, given, priced = arms
    return Trial(die, how, price or 0, without, given, None if price is None else priced)
