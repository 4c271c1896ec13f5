"""Clauses that decide whether, when, how often and on whom other clauses happen."""
