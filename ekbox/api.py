"""The public Python API. Every other module is internal, and may change in any release."""

from os import PathLike
from pathlib import Path
from typing import Any

from ekbox.sim import script as _script
from ekbox.sim.script_lines import ScriptError
from ekbox.sim.script_lines import lines_of_text as _lines_of_text
from ekbox.sim.virtual import VirtualBox as _VirtualBox

__all__ = ["ScriptError", "play"]


def play(
    script: str,
    *,
    state: str | PathLike[str] | None = None,
    config: str | PathLike[str] | None = None,
) -> list[dict[str, Any]]:
    """Run the text of a press script, as `ekbox play` does, and return what each `show` saw."""
    lines = _lines_of_text(script)
    with _VirtualBox(Path(state) if state else None, Path(config) if config else None) as box:
        return list(_script.play(box, lines))
