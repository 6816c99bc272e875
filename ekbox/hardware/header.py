"""The pins of the Pi's header, through lgpio. Importing this needs lgpio, and starts it."""

import lgpio  # type: ignore[import-not-found, import-untyped, unused-ignore]
from gpiozero.pins.lgpio import LGPIOFactory


class LgpioTonePin:
    """The buzzer's pin. gpiozero's outputs start low and end floating, which may sound it."""

    def __init__(self, chip: int, number: int, *, rests_high: bool) -> None:
        self._chip = chip
        self._number = number
        self._rests_high = rests_high
        self._pull = lgpio.SET_PULL_UP if rests_high else lgpio.SET_PULL_DOWN
        self._has_wave = False
        lgpio.gpio_claim_output(chip, number, int(rests_high), self._pull)

    def wave(self, hertz: int, high_share: float) -> None:
        lgpio.tx_pwm(self._chip, self._number, hertz, 100 * high_share)
        self._has_wave = True

    def hold(self, *, high: bool) -> None:
        if self._has_wave:  # lgpio refuses to stop a wave that is not there
            lgpio.tx_pwm(self._chip, self._number, 0, 0)
            self._has_wave = False
        lgpio.gpio_write(self._chip, self._number, int(high))

    def release(self) -> None:
        self.hold(high=self._rests_high)
        lgpio.gpio_claim_input(self._chip, self._number, self._pull)


class HeaderPins(LGPIOFactory):  # type: ignore[misc]
    def tone_pin(self, number: int, *, rests_high: bool) -> LgpioTonePin:
        return LgpioTonePin(self._handle, number, rests_high=rests_high)
