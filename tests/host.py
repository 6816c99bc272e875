"""A host at a virtual box, so that a test reads like a game."""

from ekbox.hardware.mock.faults import Fault
from ekbox.sim.virtual import VirtualBox
from ekbox.ui.controller import ARRIVAL_GUARD


class Host(VirtualBox):
    def __getitem__(self, field):
        self.heard = getattr(self, "heard", [])
        shown = self.show()
        self.heard += shown["cues"]
        return shown[field]

    def cues(self):
        """The names of the cues since the last call."""
        self["cues"]
        heard = self.heard
        self.heard = []
        return [cue["cue"] for cue in heard]

    def roles(self):
        return self["answerer"], self["reader"], self["checker"]

    def sees(self, words):
        return any(words in line for line in self["text"])

    def labels(self):
        labels = []
        while self["selected"] not in labels:
            labels.append(self["selected"])
            self.tap("correct")
        return labels

    def choose(self, *wanted):
        for label in wanted:
            state = self.daemon.controller.state
            if self["screen"] == "winner" and state.is_drum_roll:
                self.wait(state.reveal_at - self.clock.now() + ARRIVAL_GUARD + 0.01)
            passed = []
            while (selected := self["selected"]) != label:
                assert selected not in passed, f"{label!r} is not among {passed}"
                passed.append(selected)
                self.tap("correct")
            self.tap("next")

    def more(self, *wanted):
        self.wait(1)  # a MISREAD may just have left a list
        self.tap("misread") if self.daemon.controller.screen.taps_for_more else self.hold("next")
        assert self["screen"] == "more"
        self.choose(*wanted)

    def without_names(self, mode, *answers):
        self.choose(mode, "No names", *answers)

    def individual(self, players=3):
        self.without_names("Individual", players)
        return self

    def teams(self, *sizes, rounds):
        self.without_names("Team Play", len(sizes), *sizes, rounds)
        return self

    def to_review(self, correct=0, passed=0, misread=0):
        assert self["screen"] == "ready"
        self.tap("next")
        self.tap("correct", correct)
        self.tap("pass", passed)
        self.tap("misread", misread)
        self.run_down_to(0.5)
        self.wait(3.5)

    def run_down_to(self, seconds):
        """Jumps the turn's clock, as drawing and saving each second is most of a test's cost."""
        self.clock._now = round(self.clock.now() + self["remaining"] - seconds, 9)
        self.wait(0)

    def turn(self, *counts):
        self.to_review(*counts)
        self.tap("next")

    def turns(self, *scores):
        for correct in scores:
            self.turn(correct)

    def undo(self):
        self.hold("misread")

    def blip(self, button, then):
        """A short press; `then` is the time from its start to whatever comes next."""
        self.press(button, 0.02, then=then - 0.02)

    def fault(self, name):
        self.set_fault(Fault(name), present=True)

    def mend(self, name):
        self.set_fault(Fault(name), present=False)

    def is_picture_whole(self):
        shown = self.daemon.display_task.job.shown
        if shown is None:
            return False
        view, canvas = shown
        picture = canvas.image.point(lambda dot: 255 * (bool(dot) != view.inverted))
        return self.rig.panel.image().tobytes() == picture.tobytes()


def counts(correct=0, passed=0, misread=0, open=0):
    return {"correct": correct, "passed": passed, "misread": misread, "open": open}
