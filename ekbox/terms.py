"""The words that every layer shares: the buttons, the cues, and the parts that can fail."""

from enum import Enum, StrEnum


class Button(StrEnum):
    """The four buttons, in their order on the lid."""

    CORRECT = "correct"
    PASS = "pass"
    MISREAD = "misread"
    NEXT = "next"


class Cue(StrEnum):
    CORRECT = "correct"
    PASS = "pass"
    MISREAD = "misread"
    NEXT = "next"
    UNDO = "undo"
    TICK = "tick"
    START = "start"
    PAUSE = "pause"
    RECORD = "record"
    CHEER = "cheer"
    WARNING = "warning"
    WINNER = "winner"
    ALARM = "alarm"
    CHIME = "chime"
    FAULT = "fault"
    TEST_BUZZER = "test_buzzer"
    TEST_SPEAKER = "test_speaker"


SELF_TEST_CUES = frozenset({Cue.TEST_BUZZER, Cue.TEST_SPEAKER})
CUE_OF = {button: Cue(button.value) for button in Button}


class Part(Enum):
    """A part of the box that can fail. The value is its name in a sentence."""

    CORRECT_BUTTON = "CORRECT button"
    PASS_BUTTON = "PASS button"
    MISREAD_BUTTON = "MISREAD button"
    NEXT_BUTTON = "NEXT button"
    SCREEN = "screen"
    BUZZER = "buzzer"
    SPEAKER = "speaker"
    SOUND = "sound"  # at fault when the box has neither a buzzer nor a speaker
    OWN_SOUNDS = "sound folder"
    STORE = "store"
    STORE_PLACE = "store's place"
    OLD_STORE = "old store"
    CONFIG = "config file"
    SUPPLY = "supply"
    POWER_SWITCH = "power switch"


PART_OF = {button: Part[f"{button.name}_BUTTON"] for button in Button}
