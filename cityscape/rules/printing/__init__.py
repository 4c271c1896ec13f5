"""Print and play: a ruleset's pieces as a vector PDF, at true size."""
