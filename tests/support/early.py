"""What must happen before pytest loads its plugins and the tests. `pyproject.toml` names it."""

import gc

from cityscape import _iri_grammar

# By default Python looks for garbage every 700 objects, which is a tenth of the suite's time.
gc.set_threshold(100_000)
_iri_grammar.defer()
