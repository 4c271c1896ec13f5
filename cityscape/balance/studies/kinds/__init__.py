"""One module for each kind of study. `declaring.Kind` says what one holds."""
