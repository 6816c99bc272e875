"""The one page that a host keeps with the box."""

from pathlib import Path

from hardware.paper.sheet import Sheet
from hardware.style import BUTTON_COLOURS, INK, SYMBOLS

LEFT, WIDTH, GUTTER = 15.0, 180.0, 8.0

RUNNING = {
    "CORRECT": ("+1", "Fully answered.<br/>Next card."),
    "PASS": ("−1", "Passed or skipped.<br/>Next card."),
    "MISREAD": ("−1 reader", "Read the same<br/>card again."),
    "NEXT": ("Set aside", "Disputed or spoiled: settle<br/>it later. <b>Hold to pause.</b>"),
}
IN_A_LIST = {
    "CORRECT": "next, or +1",
    "PASS": "previous, or −1",
    "MISREAD": "back",
    "NEXT": "choose",
}

COLUMNS = (
    {
        "A turn": (
            "<b>1. Ready.</b> The screen names who answers, reads and checks. Tap NEXT to start "
            "the minute. PASS shows the scores.",
            "<b>2. Play.</b> One press for each card. A warning sounds with 10 seconds left. "
            "A card unfinished at the alarm scores 0.",
            "<b>3. Settle.</b> For each card set aside, and a photo finish at the alarm: CORRECT "
            "is +1, PASS is −1, NEXT is no point. A rejected answer gets no point.",
            "<b>4. Review.</b> Tap CORRECT, PASS or MISREAD for one more; hold it for one fewer. "
            "Tap NEXT to record.",
        ),
        "Who does what": (
            "<b>Individual.</b> Play goes to the right. The answerer's left neighbour reads, and "
            "the reader's left neighbour checks for misreads.",
            "<b>Team Play.</b> A teammate reads, so the team pays for misreads. The next team "
            "checks.",
            "<b>Casual.</b> One card each, no clock, no score.",
        ),
        "Winning": (
            "Most points after equal turns. Those tied for first get one extra turn each; tied "
            "again, they share the win.",
        ),
    },
    {
        "Mending a slip": (
            "<b>Wrong button?</b> Play on, and mend it in the review.",
            "<b>Recorded too soon?</b> Hold MISREAD on the ready screen to reopen the last turn.",
            "<b>Anything else?</b> With the clock stopped, hold NEXT for the menu: Fix a turn, "
            "Replay turn, Players, Deck, Rules, Sound, End game, Power off.",
            "<b>Power lost?</b> Plug it in. The game comes back, with a running turn paused. "
            "Pulling the plug is a fine way to switch off.",
            "<b>Screen dark?</b> Any button wakes it.",
        ),
        "What counts": (
            "The card's count in full, with nothing said twice. An answer may be mended while "
            "time runs.",
            "Everyday words in a South Asian language, or the one that the card names. English "
            "will do for South Asian things, and proper names stay as they are.",
            "Teammates may cheer but not help. The reader gives no hints.",
        ),
        "The deck": (
            "When the pile runs out, turn it over and play on. When both faces are used, finish "
            "the round and the game.",
        ),
    },
)


def _buttons(sheet: Sheet) -> None:
    sheet.box((105, 70), (WIDTH, 66), radius=4)
    sheet.text((105, 43), "While the clock runs", 12, bold=True)
    for place, (name, colour) in enumerate(BUTTON_COLOURS.items()):
        x = 105 + (place - 1.5) * 44
        sheet.circle((x, 57), 17, colour)
        symbol = [(x + 4.5 * u, 57 - 4.5 * v) for u, v in SYMBOLS[name]]
        sheet.polygon(symbol, INK if name == "PASS" else "white")
        sheet.text((x, 70), name, 12, bold=True)
        points, meaning = RUNNING[name]
        sheet.text((x, 76.5), points, 16, bold=True)
        sheet.paragraph((x - 22, 81), 44, meaning, centred=True)
        sheet.paragraph((x - 22, 95.5), 44, f"In menus: <b>{IN_A_LIST[name]}</b>", 9.5, True)
    sheet.line([(LEFT, 92.5), (LEFT + WIDTH, 92.5)])


def write() -> None:
    sheet = Sheet("ekbox host's card")
    sheet.text((LEFT, 20), "Hosting Ek Second", 28, 0, bold=True)
    sheet.text((LEFT + WIDTH, 21), "ekbox", 18, 1, bold=True)
    sheet.text(
        (LEFT, 30), "You judge the answers. The box keeps the time, the score and the turns.", 12, 0
    )
    _buttons(sheet)
    width = (WIDTH - GUTTER) / 2
    for place, column in enumerate(COLUMNS):
        x, y = LEFT + place * (width + GUTTER), 106.0
        for heading, paragraphs in column.items():
            y = sheet.paragraph((x, y + 3), width, f"<b>{heading}</b>", 13) + 0.5
            sheet.line([(x, y), (x + width, y)])
            for words in paragraphs:
                y = sheet.paragraph((x, y + 1.6), width, words, 11.2)
            y += 1
    footer = (
        "ekbox is an unofficial companion to the card game. The full guide is docs/host-guide.md."
    )
    sheet.text((105, 268), footer, 8.5)
    sheet.save(Path(__file__).with_name("host-card.pdf"))
