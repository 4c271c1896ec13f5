import pytest

from cityscape import CityscapeError, Playtest


def council():
    return Playtest(["Sangfroid", "Ericston"], position={"phase": "Council"})


def test_playing_differently_keeps_both_lines():
    game = council().play("roll 1").play("resolve").back("game").play("roll 5")
    assert {name: end.number for name, end in game.branches.items()} == {"main": 2, "branch 2": 1}
    assert game.name_branch(" Dig  in ").branch == "Dig in"
    assert game.go_to(0, "MAIN").forward().log[-1].action == "Sangfroid: roll 1 (Open Fire)"
    assert (game.branch, len(game.go_to().log)) == ("main", 2)
    assert len(game.go_to(0).play("roll 5").branches) == 2


def test_bad_names_and_numbers_are_refused():
    game = council().play("roll 1").back().play("roll 2")
    for call, cause in [
        (lambda: game.name_branch("Main"), "already a branch"),
        (lambda: game.name_branch(" "), "blank"),
        (lambda: game.go_to(2), "steps 0 to 1"),
        (lambda: game.go_to(-1), "steps 0 to 1"),
        (lambda: game.go_to(branch="mian"), "Did you mean 'main'"),
        (lambda: game.compare("main", "main"), "two different"),
        (lambda: game.annotate("x" * 10_001), "10,000"),
        (lambda: setattr(game, "title", 7), "must be text"),
    ]:
        with pytest.raises(CityscapeError, match=cause):
            call()


def test_going_back_and_forward_keeps_a_forced_roll_and_a_spent_reroll():
    for face in ("Barriers", "Stockpile"):
        game = council().play(f"roll {face}").play("Reroll").forward()
        log = game.log
        assert face in log[0].action
        assert game.back().city("Sangfroid").rerolls == 0
        assert game.back("game").forward().forward().forward().log == log
        assert "Sangfroid: Reroll" not in game.legal()


def test_a_face_names_a_roll_only_where_its_sides_are_alike():
    die = "Highrise>2 | Barriers | Barriers | Stockpile | Stockpile | Highrise>4"
    game = Playtest(["Aeres", "Ericston"], dice={"Aeres": die}, position={"phase": "Council"})
    with pytest.raises(CityscapeError, match="fits 2 actions"):
        game.play("roll Highrise")
    assert game.play("roll Stockpile").city("Aeres").waiting == (4,)


def test_a_comparison_shows_where_two_lines_part_and_how_they_end():
    both = Playtest.load("faq-damage").compare("main", "one too many")
    assert (both.parting, both.a.result, both.b.result.ending) == (2, None, "a City perished")
    assert list(both.to_frame().loc["Ericston: Generator"]) == ["[4][2]", "no dice"]
    assert "Correction" in repr(both)


def test_a_comparison_draws_both_boards_and_keeps_names_as_text():
    game = Playtest.load("playtest-8-charge").name_branch("<i>dash</i>")
    html = game.compare("<i>dash</i>", "flee")._repr_html_()
    assert (html.count("<br><svg"), "<i>" in html, "&lt;i&gt;dash" in html) == (2, False, True)
