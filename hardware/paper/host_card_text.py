"""The words on the host's card. The tests try its hints and its paths on the real box."""

# What the buttons do, in their order on the lid. The bold words are the screen's own.
PRESSES = {
    "Before a turn": (
        "<b>Swap</b> teammate",
        "<b>Scores</b>",
        "<b>More</b><br/>Hold: <b>Undo</b>",
        "<b>Start</b>",
    ),
    "In a turn": (
        "<b>+1</b>",
        "<b>Pass</b>, −1",
        "<b>Misread</b>, reader −1<br/>Hold: <b>Undo</b>",
        "<b>Next card</b>, no score<br/>Hold: <b>Pause</b>",
    ),
    "After the alarm": (
        "One more<br/>Hold: <b>one fewer</b>",
        "One more<br/>Hold: <b>one fewer</b>",
        "One more<br/>Hold: <b>Undo</b>",
        "<b>Record</b><br/>Hold: <b>More</b>",
    ),
    "In a list": ("Down", "Up", "<b>Back</b>", "<b>OK</b>"),
}

# The list that follows the choice of mode, and what each of its items does.
WHO = {
    "Same people": "seats last time's group",
    "Choose names": "takes names in seat order",
    "No names": "asks how many",
}

# What to choose under More between turns.
PERSON = "name"
PATHS = {
    "A latecomer": ("Players", "Add player"),
    "Taking a break": ("Players", PERSON, "Sit out"),
    "More time": ("Players", PERSON, "Turn length"),
    "Too young": ("Players", PERSON, "Does not read"),
    "An earlier turn is wrong": ("Fix a turn",),
    "A question of rules": ("This game", "Rules"),
    "Too quiet": ("Sound", "Volume"),
    "Out of time": ("End game",),
    "Packing up": ("Power off",),
}
PATHS_BEFORE_TEAM_PLAY = {"Other teams": ("Teams",)}
PATHS_WHEN_PAUSED = {"Interrupted": ("Replay turn",)}

COLUMNS = (
    {
        "A game": (
            "<b>1.</b> Choose the mode, and who plays. "
            + " ".join(f"<b>{label}</b> {meaning}." for label, meaning in WHO.items()),
            "<b>2.</b> The screen says who answers, reads and checks. Tap NEXT to start the clock.",
            "<b>3.</b> Press CORRECT or PASS for each card. A misread card is read again. For a "
            "disputed card, tap NEXT and play on.",
            "<b>4.</b> After the alarm, settle any dispute with CORRECT or PASS, and tap NEXT to "
            "record. A card with no verdict scores 0.",
        ),
        "What counts": (
            "The card's count in full, with nothing said twice. Everyday words must be in a South "
            "Asian language, or the one that the card names. English will do for South Asian "
            "things. Teammates may cheer but not help.",
        ),
        "Winning": (
            "Most points after equal turns. Those tied for first get one extra turn each, and if "
            "they tie again they share the win.",
            "When the pile runs out, turn it over.",
        ),
    },
    {
        "A slip? Hold MISREAD": (
            "That is <b>Undo</b>, everywhere but in a menu. It takes back a wrong button, a start "
            "made too soon, or a turn just recorded. Hold it again to go further back.",
            "A dark screen wakes at any button. If the plug is pulled, the game comes back.",
        ),
        "The rest is under More": (
            "Tap MISREAD between turns. In Casual, hold NEXT.",
            *(
                f"<b>{need}:</b> {' > '.join(path)}, before the first turn"
                for need, path in PATHS_BEFORE_TEAM_PLAY.items()
            ),
            *(f"<b>{need}:</b> {' > '.join(path)}" for need, path in PATHS.items()),
            *(
                f"<b>{need}:</b> pause, More > {' > '.join(path)}"
                for need, path in PATHS_WHEN_PAUSED.items()
            ),
        ),
    },
)
