import subprocess
import sys

# One rule stands in for the real grammar, which takes seconds to build.
GRAMMAR = "is_valid_syntax = lambda term, value: ' ' not in value\nTERMS = ['iri']"
READING_A_NOTEBOOK = """
import sys
import cityscape.book.notebooks, jsonschema, rfc3987_syntax
assert "TERMS" not in vars(sys.modules["rfc3987_syntax"])
conforms = jsonschema.FormatChecker().conforms
assert conforms("a:b", "iri") and not conforms("a b", "iri")
assert rfc3987_syntax.TERMS == vars(sys.modules["rfc3987_syntax"])["TERMS"]
"""


def test_the_grammar_of_iris_is_built_only_once_it_is_used(tmp_path):
    (tmp_path / "rfc3987_syntax.py").write_text(GRAMMAR)
    subprocess.run([sys.executable, "-c", READING_A_NOTEBOOK], cwd=tmp_path, check=True)
