"""From text back to an action."""

import pytest
from support.table import Table

from cityscape.errors import AmbiguousActionError, IllegalActionError
from cityscape.play.parsing import parse_action


def read(text):
    state = Table("Red E4 + Pink E6", "Blue E8").city_phase().state
    return state.describe(parse_action(state, text))


@pytest.mark.parametrize(
    "text", ["Red: move to E5", " red   MOVE to e5. ", "red e5", "Ｒｅｄ:\u00a0move to E5\r\n"]
)
def test_case_spacing_and_punctuation_are_free_and_words_may_be_left_out(text):
    assert read(text) == "Red: move to E5"


def test_text_that_fits_two_actions_lists_them():
    with pytest.raises(AmbiguousActionError, match="Red: move to E5; Pink: move to E5"):
        read("move to E5")


def test_an_illegal_action_is_answered_with_the_nearest_legal_one_first():
    with pytest.raises(IllegalActionError, match="You can play: Pink: Develop E6;"):
        read("Pink: Devlop E6")


@pytest.mark.parametrize("text", ["", "???", "nonsense " * 100_000], ids=["empty", "signs", "long"])
def test_nonsense_gets_a_short_refusal(text):
    with pytest.raises(IllegalActionError) as refusal:
        read(text)
    assert len(str(refusal.value)) < 400


def test_numbers_in_a_gloss_do_not_make_a_choice_ambiguous():
    table = Table("Red E4 [1]", "Blue E8", face="+2 Armor or Charge 1").roll("New")
    assert table.play("choose option 1")["Red"].armor == 2
