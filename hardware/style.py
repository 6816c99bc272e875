"""The names, colours and typeface that the case, the diagrams and the paper share."""

from importlib.resources import files

# Left to right on the lid.
BUTTON_COLOURS = {"CORRECT": "#1fa64a", "PASS": "#f7c815", "MISREAD": "#dc2a2a", "NEXT": "#2470dc"}

WIRE_COLOURS = {
    "black": "#1c1c1c",
    "brown": "#85502a",
    "red": "#dc2a2a",
    "orange": "#f58a1f",
    "yellow": "#f7c815",
    "green": "#1fa64a",
    "blue": "#2470dc",
    "violet": "#8a45c8",
    "grey": "#9a9a9a",
    "white": "#ffffff",
}

INK = "#1d2140"

# One outline for each button, in a square from -1 to 1: shapes that a finger can tell apart.
SYMBOLS: dict[str, list[tuple[float, float]]] = {
    "CORRECT": [(-1.1, 0), (-0.35, -0.85), (1.15, 0.65), (0.8, 1), (-0.33, -0.13), (-0.73, 0.33)],
    "PASS": [
        *[(0, 0.35), (0.6, 0.95), (0.95, 0.6), (0.35, 0), (0.95, -0.6), (0.6, -0.95)],
        *[(0, -0.35), (-0.6, -0.95), (-0.95, -0.6), (-0.35, 0), (-0.95, 0.6), (-0.6, 0.95)],
    ],
    "MISREAD": [  # A speech bubble, as on the TV.
        *[(-0.8, 0.95), (0.8, 0.95), (1.05, 0.7), (1.05, -0.25), (0.8, -0.5), (0, -0.5)],
        *[(-0.7, -1), (-0.55, -0.5), (-0.8, -0.5), (-1.05, -0.25), (-1.05, 0.7)],
    ],
    "NEXT": [(-0.7, -0.95), (0.95, 0), (-0.7, 0.95)],
}


def font_file(weight: str = "Regular") -> str:
    """The path of Source Sans Pro in the package that ships it."""
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")
