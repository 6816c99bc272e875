"""The one page that a host keeps with the box."""

from pathlib import Path

from hardware.paper.host_card_text import COLUMNS, PRESSES
from hardware.paper.page import PaperPage
from hardware.style import BUTTON_COLOURS, INK, SYMBOLS

LEFT = 15.0
WIDTH = 180.0
GUTTER = 8.0
FOOTER_Y = 270.0


def _buttons(page: PaperPage) -> float:
    """Draw the table of what each button does, and return the y below it."""
    pitch = 39
    lefts = [LEFT + WIDTH - pitch * place for place in (4, 3, 2, 1)]
    for left, (name, colour) in zip(lefts, BUTTON_COLOURS.items(), strict=True):
        x = left + pitch / 2
        page.circle((x, 42), 14, colour)
        symbol = [(x + 3.7 * u, 42 - 3.7 * v) for u, v in SYMBOLS[name]]
        page.polygon(symbol, INK if name == "PASS" else "white")
        page.text((x, 53), name, 12, bold=True)
    y = 57.0
    for screen, meanings in PRESSES.items():
        page.line([(LEFT, y), (LEFT + WIDTH, y)])
        page.paragraph((LEFT, y + 1), 28, screen, 10.5)
        cells = zip(lefts, meanings, strict=True)
        y = max(page.paragraph((x, y + 1), pitch, words, 10.5, True) for x, words in cells) + 1.4
    page.line([(LEFT, y), (LEFT + WIDTH, y)])
    return y


def write() -> None:
    page = PaperPage("ekbox host's card")
    page.text((LEFT, 20), "Hosting Ek Second", 28, 0, bold=True)
    page.text((LEFT + WIDTH, 21), "ekbox", 18, 1, bold=True)
    advice = "You judge the answers. The screen says what each button does now."
    page.text((LEFT, 29), advice, 12, 0)
    top = _buttons(page) + 5
    width = (WIDTH - GUTTER) / 2
    for place, column in enumerate(COLUMNS):
        x, y = LEFT + place * (width + GUTTER), top
        for heading, paragraphs in column.items():
            y = page.paragraph((x, y + 2), width, f"<b>{heading}</b>", 15) + 0.5
            page.line([(x, y), (x + width, y)])
            for words in paragraphs:
                y = page.paragraph((x, y + 2), width, words, 11.5)
            y += 4
        if y > FOOTER_Y - 2:
            raise ValueError(f"Column {place + 1} of the host's card runs into the footer.")
    footer = (
        "ekbox is an unofficial companion to the card game. The full guide is docs/host-guide.md."
    )
    page.text((105, FOOTER_Y), footer, 8.5)
    page.save(Path(__file__).with_name("host-card.pdf"))
