"""The pins that config.txt's lines give to a bus, as Raspberry Pi's device trees have them."""

import pytest

from ekbox.config.overlays import held_pins

SPI_ON = "dtparam=spi=on"
NO_MISO = "dtoverlay=spi0-2cs,no_miso"


@pytest.mark.parametrize(
    ("lines", "bus", "pins"),
    [
        ([SPI_ON], "spi", [7, 8, 9, 10, 11]),
        ([SPI_ON, NO_MISO], "spi", [7, 8, 10, 11]),
        ([NO_MISO, SPI_ON], "spi", [7, 8, 10, 11]),
        (["dtoverlay=spi0-2cs", "dtparam=no_miso"], "spi", [7, 8, 10, 11]),
        ([NO_MISO, "dtoverlay=spi0-2cs"], "spi", [7, 8, 10, 11]),
        (["dtoverlay=spi0-2cs,no_miso=off"], "spi", [7, 8, 9, 10, 11]),
        (["dtoverlay=spi0-2cs,cs1_pin=26"], "spi", [8, 9, 10, 11, 26]),
        (["dtoverlay=spi0-1cs"], "spi", [8, 9, 10, 11]),
        ([SPI_ON, "dtoverlay=spi0-0cs"], "spi", [9, 10, 11]),
        ([NO_MISO, "dtparam=spi=off"], "spi", []),
        (["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"], "i2c", [2, 3]),
        (["dtoverlay=hifiberry-dac", "gpio=25=op,dh"], "i2s", [18, 19, 20, 21]),
        (["dtoverlay=max98357a,no-sdmode"], "i2s", [18, 19, 20, 21]),
        (["enable_uart=1"], "uart", [14, 15]),
    ],
)
def test_a_bus_holds_its_pins_and_no_others(lines, bus, pins):
    assert {pin: holder.bus for pin, holder in held_pins(lines).items()} == dict.fromkeys(pins, bus)


def test_an_overlay_holds_a_pin_of_its_own_under_its_name():
    holder = held_pins([SPI_ON, "dtoverlay=max98357a"])[4]
    assert holder.bus == "max98357a"
    assert holder.line.text == "dtoverlay=max98357a"
