"""A ruleset and a game whose every name could pass for markup, a formula or a path."""

from cityscape import Die, Playtest, Ruleset

_TRAPS = """<img src=x trap " trap ' $x^2$ \\(y\\) ../../z"""
FACE, CITY = f"=1+1 {_TRAPS}", f"@SUM(A1) {_TRAPS}"
NOTE = f"=2+2 <b trap>{_TRAPS}></b> **bold** [link](x) &amp; </script>"
# What a page would hold if any of them were taken for markup or for maths.
SPRUNG = "[trap], img[src=x], a[href=x], mjx-container"

RULES = (
    Ruleset.load()
    .with_face(FACE, "Range 1-4, 5 Damage, (→)")
    .rename_city("Sangfroid", CITY)
    .with_reason("develop_cost", NOTE)
)
DIE = Die.parse(CITY, RULES).upgrade(1, RULES.face(FACE))


def game():
    """Two branches, with the words wherever a game can hold them."""
    played = Playtest([[CITY], ["Aeres"]], rules=RULES, dice={CITY: DIE}, bots="heuristic")
    played.title = played.description = NOTE
    played.play(played.legal()[0]).back().play(played.legal()[1])
    played.name_branch(FACE)
    played.forward("turn").forward("turn").annotate(NOTE)
    return played
