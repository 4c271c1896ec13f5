"""The Forge tab: invent faces and Cities in card text, and edit the whole ruleset."""
