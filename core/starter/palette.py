"""The named colours in which clothes and props can be had."""

COLOURS = {
    "red": "#EF4F45",
    "orange": "#FF8A3D",
    "yellow": "#FFCB3D",
    "green": "#46B860",
    "teal": "#17B3A6",
    "blue": "#4585EB",
    "purple": "#8D65C5",
    "pink": "#F77FB0",
    "brown": "#96603F",
    "black": "#37324A",
    "grey": "#9A9CAB",
    "white": "#F7F5F2",
}
_SYNONYMS = {
    "red": ("crimson", "scarlet", "maroon"),
    "yellow": ("gold", "golden"),
    "green": ("olive", "lime"),
    "teal": ("turquoise", "aqua", "cyan"),
    "blue": ("navy",),
    "purple": ("violet", "lavender", "lilac"),
    "pink": ("magenta",),
    "brown": ("tan", "beige"),
    "grey": ("gray", "silver"),
}
COLOUR_WORDS = {colour: (colour, *_SYNONYMS.get(colour, ())) for colour in COLOURS}
"""What a segment that comes in every colour offers."""
