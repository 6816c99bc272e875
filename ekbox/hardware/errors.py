"""The error that a part raises when it does not work."""

# The advice for a missing boot line. Either step writes the boot lines again from the config file.
SET_UP_AGAIN = "Restart the Pi. If that does not help, set up its card again with ekbox card."


class PartError(Exception):
    def __init__(self, problem: str, advice: str, *, pin: int | None = None) -> None:
        super().__init__(f"{problem}. {advice}")
        self.problem = problem  # short enough for the panel
        self.advice = advice
        self.pin = pin  # the GPIO that the kernel refused, if that is the fault


def pin_error(number: int, use: str, cause: Exception) -> PartError:
    advice = (
        f"It is wanted for {use} ({cause}). Remove the line of config.txt that takes it, "
        "stop the program that holds it, or choose another pin."
    )
    return PartError(f"GPIO {number} in use", advice, pin=number)
