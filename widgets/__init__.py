"""The dashboard's panels. They show and edit one shared model, and hold no rules."""
