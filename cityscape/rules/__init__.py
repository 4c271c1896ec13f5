"""The design as data: card text, faces, Cities and rulesets."""
