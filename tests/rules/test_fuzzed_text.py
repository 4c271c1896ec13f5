"""Whatever is typed is either refused with a place, or prints back to the same card."""

import random
import re
from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cityscape.cardtext.hints import words_of
from cityscape.cardtext.markup import LONGEST_TEXT
from cityscape.cardtext.vocabulary import PHRASES, SIGNS, SMALL_WORDS
from cityscape.effects.armor import Armor
from cityscape.effects.charge import Charge
from cityscape.effects.collect import Collect
from cityscape.effects.damage import Damage
from cityscape.effects.demolish import Demolish
from cityscape.effects.develop import Develop
from cityscape.effects.flow.either import Either
from cityscape.effects.fly_over import FlyOver
from cityscape.effects.gain_die import GainDie
from cityscape.effects.lay_track import LayTrack
from cityscape.effects.move import Move
from cityscape.effects.parts.gifts import Recipient
from cityscape.effects.parts.quantities import ALL_DICE, HALF_DICE, HALF_X, X
from cityscape.effects.parts.targets import Range, Whom
from cityscape.effects.push import Push
from cityscape.effects.roll_again import RollAgain
from cityscape.effects.spend import Spend
from cityscape.rules import CardTextError, Face, ability_text, parse_ability, parse_face
from cityscape.rules.cube import Arrows

quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)

numbers = st.integers(1, 99)
flags = st.booleans()
ranges = st.builds(
    lambda low, extra, line: Range(low, low + extra, line),
    st.integers(1, 2),
    st.integers(0, 1),
    flags,
)
others = st.sampled_from([Recipient.OTHER, Recipient.BOTH])
charges = numbers | st.sampled_from([ALL_DICE, HALF_DICE])
xs = st.sampled_from([X, HALF_X])


def counted(amounts, charges):
    return st.one_of(
        st.builds(Damage, amounts, ranges, flags, optional=flags),
        st.builds(Armor, amounts, optional=flags),
        st.builds(Armor, amounts, others, ranges, optional=flags),
        st.builds(Charge, charges, one_die=flags, optional=flags),
        st.builds(Charge, charges, others, ranges, one_die=flags, optional=flags),
        st.builds(FlyOver, st.integers(2, 20), amounts, flags, optional=flags),
    )


effects = st.one_of(
    counted(numbers, charges),
    st.builds(
        Move,
        st.integers(1, 20),
        flags,
        flags,
        flags,
        st.none() | st.integers(0, 3),
        optional=flags,
    ),
    st.builds(Push, ranges, st.integers(1, 20), optional=flags),
    st.builds(Demolish, numbers, flags, optional=flags),
    st.builds(GainDie, st.integers(1, 6), optional=flags),
    *(
        st.builds(kind, optional=flags)
        for kind in (Demolish, Develop, Collect, LayTrack, RollAgain)
    ),
)
steps = st.one_of(
    st.tuples(effects),
    st.tuples(st.builds(Spend, numbers), effects),
    st.tuples(st.builds(Spend, numbers, numbers), st.just(Develop())),
    st.tuples(st.builds(Spend, numbers, or_perish=st.just(True))),
)


def aimed(first, whom, followers):
    """An effect on an ally or an opponent, and then others on that same City."""
    first = first if isinstance(first, Damage) else replace(first, whom=whom)
    run = [first]
    for clause in followers:
        if not isinstance(clause, Damage):
            clause = replace(clause, whom=run[-1].whom)
        elif run[-1].whom is Whom.ALLY:
            continue
        run.append(replace(clause, range=first.range, same=True))
    return tuple(run)


def on_another_city(recipients):
    return st.one_of(
        st.builds(Damage, numbers, ranges, flags, optional=flags),
        st.builds(Push, ranges, st.integers(1, 20), optional=flags),
        st.builds(Armor, numbers, recipients, ranges, optional=flags),
        st.builds(Charge, charges, recipients, ranges, one_die=flags, optional=flags),
    )


steps |= st.builds(
    aimed,
    on_another_city(others),
    st.sampled_from(Whom),
    st.lists(on_another_city(st.just(Recipient.OTHER)), max_size=2),
)


def joined(pieces, most):
    return st.lists(pieces, min_size=1, max_size=most).map(lambda runs: sum(runs, ()))


choices = st.builds(
    Either, st.lists(joined(steps, 2), min_size=2, max_size=3).map(tuple), optional=flags
)
priced_choices = st.tuples(st.builds(Spend, numbers), choices)
paid_x = st.just(()) | st.tuples(st.just(Spend(X)), counted(xs, xs))


@quick
@given(
    paid_x,
    joined(steps | st.tuples(choices) | priced_choices, 3),
    st.sampled_from(Arrows),
    st.integers(1, 3),
)
def test_every_face_prints_to_text_that_parses_to_it(x, clauses, arrows, times):
    face = Face("Zap", x + clauses, arrows, times)
    assume(len(face.text) <= LONGEST_TEXT)
    assert parse_face("Zap", face.text) == face


def read_back(text):
    """What ``text`` is understood as, having checked that this reads back to the same card."""
    understood = []
    for parse, show in (
        (lambda text: parse_face("Zap", text), lambda face: face.text),
        (parse_ability, ability_text),
    ):
        try:
            card = parse(text)
        except CardTextError as error:
            place = (error.text, error.start, error.end)
        else:
            assert parse(show(card)) == card, text
            understood.append(show(card))
            continue
        assert place[0] == text
        assert 0 <= place[1] <= place[2] <= len(text), text
    return understood


@quick
@given(st.text(max_size=30) | st.text("".join(SIGNS.values()) + "12 +-[]x½²٣", max_size=12))
def test_any_characters_are_read_or_refused(text):
    read_back(text)
    read_back(f"Charge 2 {text}")


def test_shuffled_phrases_never_lose_a_number():
    rng = random.Random(0)
    phrases = [it.usage.split("'")[0] for it in PHRASES.values()] + sorted(SMALL_WORDS)
    phrases += sorted(words_of(*(say for it in PHRASES.values() for say in it.say)))
    common = ["spend #", "range #", "range 1-#", "# damage", "+# armor", "charge #", "move #"]
    common += ["push #", "#", ",", "or", "->", "demolish", "push it", "line", "+# range", "eot"]
    read = 0
    for _ in range(2000):
        pieces = [
            rng.choice(rng.choice([common, common, phrases])) for _ in range(rng.randint(1, 5))
        ]
        fresh = iter(range(11, 20))
        text = re.sub("#", lambda _, fresh=fresh: str(next(fresh)), " ".join(pieces))
        for understood in read_back(text):
            read += 1
            assert set(re.findall(r"1\d", text)) == set(re.findall(r"1\d", understood)), text
    assert read > 200
