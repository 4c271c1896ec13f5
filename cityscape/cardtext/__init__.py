"""Card text: from what a designer types to effects, and back."""
