"""One palette for every drawing and chart. Its hues are Okabe and Ito's colour-blind-safe set.

Drawings name these plain colours, so they stand alone in any viewer. In a dark dashboard the
stylesheet swaps each key of ``DARK`` for its value.
"""

BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
VERMILION = "#d55e00"
YELLOW = "#f0e442"
GREY = "#8a939e"

INK = "#1c2530"
MUTED = "#5a6573"
LINE = "#c5ccd4"
WASH = "#f2f4f7"
PAPER = "#fefefe"
ACCENT = "#0b63a8"
# For text on a saturated colour. Neither changes with the theme.
WHITE = "#ffffff"
BLACK = "#111111"

DARK = {
    INK: "#e9edf2",
    MUTED: "#a7b0bc",
    LINE: "#49515c",
    WASH: "#262b32",
    PAPER: "#1a1e23",
    ACCENT: "#6cb8f0",
    BLUE: "#3d9bdc",
}

SERIES = (BLUE, ORANGE, GREEN, PURPLE, VERMILION, GREY)
ROLES = {
    "offense": VERMILION,
    "defense": BLUE,
    "economy": ORANGE,
    "mobility": GREEN,
    "push": PURPLE,
}

FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
