"""What effects are made of."""
