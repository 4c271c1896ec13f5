"""What a face, an ability or a whole die is worth, and what would make it fair."""
