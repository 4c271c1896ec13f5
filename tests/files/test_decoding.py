"""Text that is not Unicode: the guess is told, and the user may name another encoding."""

import pytest

from cityscape import CityscapeError, Ruleset
from cityscape.cli import main
from cityscape.files.decoding import decode, decoded, reading

VARIANT = 'extends = "rulebook"\n[faces]\n"Flèche" = { text = "Move 1" }\n'


@pytest.mark.parametrize(
    ("encoding", "called", "names"),
    [
        ("cp1250", "Windows-1250", ["Łowca", "Strażnik"]),
        ("cp1251", "Windows-1251", ["Лучник", "Башня"]),
        ("cp1252", "Windows-1252", ["Cañón", "Château"]),
        ("mac-roman", "Mac Roman", ["Brücke", "Löwe"]),
        ("cp932", "Shift JIS", ["ゆみへい", "見張りの塔"]),
    ],
)
def test_a_guess_is_told_with_the_names_as_they_were_read(encoding, called, names):
    text = "name;text\n" + "".join(f"{name};Move 1\n" for name in names)
    with pytest.warns(UserWarning, match=f"cards.csv .* as {called}.*: {', '.join(names)}\\."):
        assert decode(text.encode(encoding), "cards.csv") == text


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "latin-1", "cp850"])
@pytest.mark.parametrize("word", ["Flèche", "Café", "Cañón"])
def test_a_named_encoding_is_taken_without_a_word(word, encoding):
    with reading(encoding, pytest.fail):
        assert decode(f"name\n{word}\n".encode(encoding), "") == f"name\n{word}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("named", [None, "cp1250"])
def test_unicode_is_never_in_doubt_however_late_its_first_accent(encoding, named):
    text = "# notes\n" * 30_000 + VARIANT
    with reading(named, pytest.fail):
        assert decode(text.encode(encoding), "") == text


def test_a_wrong_name_is_refused():
    with pytest.raises(CityscapeError, match=r"Unknown encoding 'ansi-ish'.*cp1252"):
        reading("ansi-ish").__enter__()
    with reading("utf-8"), pytest.raises(CityscapeError, match=r"line 2: .*not utf-8"):
        decoded("name = '→'\n".encode() + b"# \xe9 ", "mine.toml")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["faces", "--rules"], VARIANT),
        (["faces", "--faces"], "name,text\nFlèche,Move 1\n"),
        (["rules", "--diff"], VARIANT),
        (
            ["replay"],
            'title = "Flèche"\nteams = ["Aeres", "Ericston"]\n',
        ),
    ],
    ids=["variant", "sheet", "diff", "game"],
)
def test_a_command_notes_a_guess_once_and_takes_an_encoding(words, text, tmp_path, capsys):
    (file := tmp_path / "mine.txt").write_bytes(text.encode("cp1252"))
    assert main([*words, str(file)]) == 0
    assert capsys.readouterr().err.count("--encoding") == 1
    assert main([*words, str(file), "--encoding", "cp1251"]) == 0
    out, err = capsys.readouterr()
    assert ("Flиche" in out, err) == (True, "")


def test_a_variant_that_was_guessed_at_is_a_warning(tmp_path):
    (file := tmp_path / "mine.toml").write_bytes(VARIANT.encode("cp1252"))
    with pytest.warns(UserWarning, match="mine.toml is not Unicode"):
        Ruleset.load(file)
