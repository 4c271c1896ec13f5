"""The design book: notebooks whose claims are tested by bot games each time that they run."""

from cityscape import _iri_grammar

_iri_grammar.defer()
