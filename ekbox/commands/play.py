"""`ekbox play`."""

import json
from argparse import Namespace
from io import BufferedReader

from ekbox.commands import CommandError
from ekbox.sim import script
from ekbox.sim.script_lines import ScriptError, lines_of_stream
from ekbox.sim.virtual import VirtualBox
from ekbox.store.errors import InUse


def play(arguments: Namespace) -> int:
    is_standard_input = arguments.script == "-"
    name = "standard input" if is_standard_input else arguments.script
    try:
        with _opened(0 if is_standard_input else arguments.script, name) as stream:
            lines = lines_of_stream(stream)
            with VirtualBox(arguments.state, arguments.config) as box:
                for report in script.play(box, lines):
                    print(json.dumps(report), flush=True)
    except ScriptError as error:
        raise CommandError(f"{name}: {error}") from None
    except InUse as error:
        raise CommandError(str(error), status=1) from None
    return 0


def _opened(file: str | int, name: str) -> BufferedReader:
    try:
        return open(file, "rb", closefd=isinstance(file, str))
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
