"""Presses for the evenings, kept as a press script so that a failure can be played again."""

from ekbox.sim.script import play


class Hands:
    def __init__(self, box):
        self.box = box
        self.script = []

    def __getitem__(self, field):
        return self.box.show()[field]

    def do(self, *lines):
        self.script += lines
        list(play(self.box, lines))

    def tap(self, button, times=1):
        if times:
            self.do(f"tap {button}" if times == 1 else f"tap {button} {times}")

    def choose(self, *labels):
        self.do(*(f"choose {label}" for label in labels))

    def labels(self):
        """Go once round a list."""
        labels = []
        while (selected := self["selected"]) not in labels:
            labels.append(selected)
            self.tap("correct")
        return labels

    def open_more(self, *, by_holding):
        self.do(*(["hold next"] if by_holding else ["wait 1.5", "tap misread"]))
        assert self["screen"] == "more"

    def marks(self):
        """What stands to the right of each item of a list."""
        return self.box.daemon.controller.view().body.marks

    def back_to(self, screen):
        for _ in range(8):
            if self["screen"] != screen:
                self.tap("misread")
