"""Plays press scripts, which docs/scripts.md describes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from ekbox.config.settings import ConfigError
from ekbox.config.text import check_is_text, excerpt, plain
from ekbox.game.names import composed, identity
from ekbox.hardware.mock.faults import Fault
from ekbox.scoreboard.picture import DEFAULT_SIZE, parse_size, picture
from ekbox.sim.script_lines import ScriptError
from ekbox.sim.virtual import VirtualBox
from ekbox.terms import Button
from ekbox.ui.controller import ARRIVAL_GUARD
from ekbox.ui.screens.base import ListScreen, NumberScreen
from ekbox.ui.screens.results import Winner
from ekbox.ui.screens.speller import KEYS, Speller
from ekbox.ui.state import Screen, State

LONGEST_WAIT = 7 * 24 * 3600
MOST_TAPS = 100_000
LONGEST_LINE = 4000  # characters, without the comment
MOST_LISTED = 20
_LOOKALIKES = str.maketrans("‘’“”−–", "''\"\"--")
USAGE = {
    "down": "down BUTTON",
    "up": "up BUTTON",
    "wait": "wait SECONDS",
    "tap": "tap BUTTON [TIMES]",
    "hold": "hold BUTTON",
    "choose": "choose LABEL",
    "type": "type TEXT",
    "unplug": "unplug",
    "show": "show",
    "snap": "snap FILE.png",
    "tv": "tv FILE.png [WIDTHxHEIGHT]",
    "fault": "fault NAME",
    "mend": "mend NAME",
}
_COMMENT = re.compile(r"(^|\s)#.*")
_QUOTED = re.compile(r"""(?:["“”„](.*?)["“”]|['‘’](.*?)['‘’])(?:\s+#.*)?""")
# The file's name may hold spaces, so it runs to its closing quote or its ending.
_FILE_AND_REST = re.compile(r"""(["“'‘].*?["”'’]|[^#]*?\.png|\S+)(\s.*|)""", re.IGNORECASE)


class _BadLine(Exception):
    """A line that makes no sense. `play` knows its number, and makes a ScriptError of it."""


def play(box: VirtualBox, lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    """Obey each line as it comes, and yield what each `show` sees."""
    for number, line in enumerate(lines, start=1):
        line = plain(line).strip()
        if not line or line.startswith("#"):
            continue
        try:
            check_is_text(line)
            if _without_comment(line).lower() == "show":
                yield box.show()
            else:
                _obey(box, line)
        except ConfigError as error:
            raise ScriptError(number, f"{error.cause}. {error.fix}") from None
        except _BadLine as error:
            raise ScriptError(number, str(error)) from None


def _obey(box: VirtualBox, line: str) -> None:
    bare = _without_comment(line)
    if len(bare) > LONGEST_LINE:
        raise _BadLine(f"{_echo(bare)} is longer than the limit of {LONGEST_LINE} characters")
    rest = "".join(line[:LONGEST_LINE].split(maxsplit=1)[1:])
    match bare.lower().split():
        case ["down" | "up" as edge, button]:
            box.set_button(_button(button), down=edge == "down")
        case ["wait", seconds]:
            box.wait(_seconds(seconds))
        case ["tap", button]:
            box.tap(_button(button))
        case ["tap", button, times]:
            box.tap(_button(button), _times(times))
        case ["hold", button]:
            box.hold(_button(button))
        case ["choose", *_] if rest:
            # A label may itself hold a # or quotes, so the line is first tried as it stands.
            _choose(box, rest, _without_comment(rest) or rest, _text(rest) or rest)
        case ["type", _, *_]:
            if not box.type(_text(rest)):
                raise _BadLine("this screen takes no text. Only spell does")
        case ["unplug"]:
            box.unplug()
        case ["snap", _, *_]:
            _save(box.rig.panel.image(), rest)
        case ["tv", _, *_] if parts := _FILE_AND_REST.fullmatch(rest):
            _save(picture(box.scoreboard(), _size(_without_comment(parts[2]))), parts[1])
        case ["fault" | "mend" as change, name]:
            if name not in tuple(Fault):
                raise _BadLine(f"there is no fault {_echo(name)}. Use one of: {', '.join(Fault)}")
            box.set_fault(Fault(name), present=change == "fault")
        case [command, *_] if command in USAGE:
            raise _BadLine(f"{_echo(bare)} should read: {USAGE[command]}")
        case [command, *_]:
            raise _BadLine(f"there is no command {_echo(command)}. Use one of: {', '.join(USAGE)}")


def _without_comment(line: str) -> str:
    return _COMMENT.sub("", line).strip()


def _text(rest: str) -> str:
    """What follows a command: the text between its quotes, or else all before the comment."""
    quoted = _QUOTED.fullmatch(rest)
    return quoted[1] or quoted[2] or "" if quoted else _without_comment(rest)


def _echo(text: str) -> str:
    return repr(excerpt(text))


def _button(word: str) -> Button:
    if word not in tuple(Button):
        raise _BadLine(f"there is no button {_echo(word)}. Use one of: {', '.join(Button)}")
    return Button(word)


def _seconds(word: str) -> float:
    try:
        if 0 <= float(word) <= LONGEST_WAIT:
            return float(word)
    except ValueError:
        pass
    raise _BadLine(
        f"{_echo(word)} is not a number of seconds from 0 to {LONGEST_WAIT}, such as 1.5"
    )


def _times(word: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", word) and int(word) <= MOST_TAPS):
        raise _BadLine(f"{_echo(word)} is not a whole number of taps up to {MOST_TAPS}")
    return int(word)


def _size(text: str) -> tuple[int, int]:
    try:
        return parse_size(excerpt("".join(text.split()))) if text else DEFAULT_SIZE
    except ValueError as error:
        raise _BadLine(str(error)) from None


def _save(image: Image.Image, name: str) -> None:
    file = Path(_text(name).strip("\"'"))
    try:
        image.save(file, "PNG")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise _BadLine(f"cannot save {excerpt(str(file))}: {reason}") from None


def _choose(box: VirtualBox, *spellings: str) -> None:
    """Step to the first of `spellings` that is offered, and take it, with a host's own presses.

    If none is offered, nothing is pressed.
    """
    controller = box.daemon.controller
    if isinstance(controller.screen, Winner) and controller.state.is_drum_roll:
        # The choices appear with the winner's name, and a NEXT before that only brings it forward.
        box.wait(controller.state.reveal_at - box.clock.now() + 0.001)
    screen = controller.screen
    offered = _offered(screen, controller.state)
    label = _matching(spellings, offered)
    if label is None:
        wanted = excerpt(spellings[-1])
        raise _BadLine(f"{wanted!r} is not offered on {screen.name}, which {_has(offered)}")

    if controller.view() is None:
        box.tap(Button.CORRECT)  # the press that wakes a dark panel does nothing else
    if isinstance(screen, Speller):
        for button in screen.buttons_for(label):
            box.tap(button)
        return
    if isinstance(screen, NumberScreen):
        label = str(screen.named_values().get(label, label))
    _step_to(box, label, len(offered))
    if screen.guards_next and box.clock.now() < controller.state.arrived + ARRIVAL_GUARD:
        box.wait(ARRIVAL_GUARD)
    box.tap(Button.NEXT)


def _step_to(box: VirtualBox, label: str, choices: int) -> None:
    controller = box.daemon.controller
    for _ in range(choices + 1):  # one more, since the first tap is lost if CORRECT was left down
        if str(controller.screen.selected(controller.state)) == label:
            return
        box.tap(Button.CORRECT)
    raise _BadLine(f"CORRECT does not step to {label!r}")


def _offered(screen: Screen, state: State) -> list[str]:
    match screen:
        case ListScreen():
            return [item.label for item in screen.items(state)]
        case NumberScreen():
            return [*screen.named_values(), *map(str, screen.allowed())]
        case Speller():
            return list(KEYS)
    return []


def _matching(spellings: Sequence[str], offered: Sequence[str]) -> str | None:
    for spelling in spellings:
        for form in (composed, _loose):
            for label in offered:
                if form(label) == form(spelling):
                    return label
    return None


def _loose(label: str) -> str:
    """A key that ignores what `identity` does, and also kinds of quote and leading zeros."""
    folded = identity(unicodedata.normalize("NFKC", label)).translate(_LOOKALIKES)
    return folded.lstrip("0") if folded.isdecimal() else folded


def _has(offered: Sequence[str]) -> str:
    if not offered:
        return "has nothing to choose from"
    more = len(offered) - MOST_LISTED
    listed = ", ".join(map(repr, offered[:MOST_LISTED]))
    return f"has {listed}" + (f" and {more} more" if more > 0 else "")
