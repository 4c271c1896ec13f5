"""The parts of a sentence that nest: sets, quantities, conditions, moments and changed rules.

Each module has ``RULES``. Under the name of a part, they give each phrase that says it, with its
value or a function that makes it. The function gets the phrase's numbers and ``<parts>`` in order,
None for a ``<part>?`` that was left out, and returns None to refuse.
"""
