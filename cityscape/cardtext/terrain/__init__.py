"""A terrain's text: what it says of the hex itself, and the abilities that it lends a City."""
